#pragma once

#include "vantage/viewpoints/order.h"

namespace vantage {

/// The views' likeliest pairs as matched before a fixed camera, unless the free matches show that the camera moved.
std::optional<ViewGraph> match_on_turntable(const ViewGraph& graph, std::span<const int> views, int partners);

}  // namespace vantage
