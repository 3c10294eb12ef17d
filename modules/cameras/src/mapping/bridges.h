#pragma once

#include "mapper.h"

namespace vantage {

/// Across a wide step a view may match a posed partner well and yet share too few of its points to be placed. This
/// matches such pairs of `views` again along their epipolar lines, and so the partners with their own nearest views.
/// Returns how many pairs gained matches.
int bridge_wide_steps(ViewGraph& graph, const Reconstruction& scene, std::span<const int> views);

}  // namespace vantage
