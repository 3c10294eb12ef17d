#pragma once

#include <span>

#include "turn.h"

namespace vantage {

/// A pair alone can mistake its turn for the mirror image in depth, as when the far side shows through a colonnade.
/// Three turns only close their triangle if none or all are mirrored, so this lets the triangles outvote the pairs.
/// Each turn must have a < b.
void settle_depth_signs(int views, std::span<Turn> turns);

}  // namespace vantage
