#pragma once

#include <vector>

#include "mapper.h"
#include "vantage/cameras/mapping.h"

namespace vantage {

/// The spanning tree of the most matches among the pairs that agree with the poses, the strongest first.
std::vector<Joint> joints_of(const ViewGraph& graph, const Mapper& mapper);

/// Per view, whether it is in the smaller of the two groups that a joint holds together.
std::vector<bool> smaller_side(std::span<const Joint> joints, ViewPair cut, int views);

}  // namespace vantage
