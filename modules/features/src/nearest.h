#pragma once

#include <optional>

#include "vantage/features/match.h"

namespace vantage {

/// The keypoints that are each other's nearest, by rising `a`. `expected` says where those of a should lie in b;
/// without it, only the descriptors count.
std::vector<Match> mutual_nearest(const ImageFeatures& a, const ImageFeatures& b, const CameraMotion& camera_motion,
                                  const std::optional<Alignment>& expected = {}, const EpipolarGuide* guide = nullptr);

}  // namespace vantage
