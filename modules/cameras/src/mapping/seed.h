#pragma once

#include <optional>

#include "mapper.h"

namespace vantage {

/// The measurements beyond what the points themselves can absorb, each counted for less the worse it fits.
double fit_score(const Reconstruction& scene);

/// The best of the reconstructions that grow from different pairs of the views. They are compared when full grown,
/// since a few views from nearly one place fit any geometry.
std::optional<Mapper> grow_from_seeds(const ViewGraph& graph, std::span<const int> views);

}  // namespace vantage
