#pragma once

#include <vector>

#include "vantage/features/view_graph.h"

namespace vantage {

/// For each image the one that stands for its viewpoint. That is itself, unless it is one of several copies, retakes,
/// exposures or zooms from one position. Matches each view with its likeliest partners to find out.
std::vector<int> find_repeats(ViewGraph& graph);

}  // namespace vantage
