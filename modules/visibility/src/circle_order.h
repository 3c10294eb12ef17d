#pragma once

#include <vector>

#include "vantage/visibility/exact.h"

namespace vantage {

/// The outcome of an exact algorithm.
struct CircleOrder {
  /// Per view, a number that rises round the circle and is equal for equal rows. For a central arrangement the
  /// opposite rows follow the real ones.
  std::vector<int> places;
  /// Empty on "yes". Otherwise features that cannot be realised together, the one that showed it last.
  std::vector<int> obstacle;
};

CircleOrder order_on_circle(const SignMatrix& matrix, Arrangement kind);

/// The rows, and then their opposites (section 4.2).
SignMatrix with_opposite_rows(const SignMatrix& matrix);

}  // namespace vantage
