#pragma once

#include <span>

#include "vantage/cameras/rotation_graph.h"

namespace vantage {

/// A pair alone can mistake its rotation for the mirror image in depth, as when the far side shows through a
/// colonnade. Three edges only close their triangle if none or all are mirrored, so this lets the
/// triangles outvote the pairs. Each edge must have a < b.
void settle_depth_signs(int views, std::span<RelativeRotation> edges);

}  // namespace vantage
