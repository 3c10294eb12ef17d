#pragma once

#include <span>
#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/tracks.h"

namespace vantage {

/// Matches that no cameras have checked drift along outlines and repeating patterns. This cuts their tracks into
/// pieces that each show one point, the longest first.
std::vector<Track> rigid_pieces(const Reconstruction& scene, std::span<const ImageFeatures> images,
                                std::span<const Track> tracks);

}  // namespace vantage
