#pragma once

#include "averaging.h"
#include "crowding.h"

namespace vantage {

/// One way to explain the edges.
struct RotationTrial {
  Averaged fit;
  double explained = 0;  ///< The share of the edges' weight.
  double crowding = 0;
};

/// Assembles and averages from several starts. While the best layout looks folded, it is taken apart and tried again.
RotationTrial search_rotations(int views, std::span<const RelativeRotation> edges, const Crowding& crowding,
                               std::uint64_t seed);

}  // namespace vantage
