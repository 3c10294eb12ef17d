#pragma once

#include "vantage/viewpoints/order.h"

namespace vantage {

/// The groups of a tour's views that nothing ties to the largest. `widths` has the pairs of the graph that it priced.
std::vector<ViewGroup> find_foreign_groups(ViewGraph& graph, const ViewTour& tour,
                                           const std::map<ViewPair, Step>& widths);

/// The pairs of views that follow each other in a video.
std::vector<ViewPair> consecutive_frames(const ViewGraph& graph, std::span<const int> views);

}  // namespace vantage
