#pragma once

#include <span>
#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/view_graph.h"

namespace vantage {

/// Views from nearly one viewpoint see the same features. This counts the points of one such view that another should
/// show too, and those of them at which it shows something else. A view that was laid on a side of the object that
/// only looks alike fits its matches perfectly, but fails here.
struct PointCheck {
  int view = 0;
  int tested = 0;
  int unlike = 0;
  double allowed = 0;  ///< How many may be unlike in a view that is right.
};

/// The `count` posed views that see the scene most as a posed view does, nearest first.
std::vector<int> nearest_views(const Reconstruction& scene, int view, int count);

/// Compares a posed view with the few posed views nearest to it. `point_of` gives each keypoint's point, or -1.
std::vector<PointCheck> compare_with_nearest(const ViewGraph& graph, const Reconstruction& scene,
                                             std::span<const std::vector<int>> point_of, int view);

/// Whether, taken together, they show too much that is unlike.
bool is_contradicted(std::span<const PointCheck> checks);

}  // namespace vantage
