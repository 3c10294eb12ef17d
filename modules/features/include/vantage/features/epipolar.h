#pragma once

#include <span>
#include <vector>

#include "vantage/features/match.h"

namespace vantage {

/// The epipolar geometry of two views of a rigid object. Near the matches, a point's coordinate along the axis of the
/// turn is the same in both, up to zoom and shift.
struct Epipolar {
  Point axis_a;  ///< The axis in picture a, a unit vector of arbitrary sign.
  Point axis_b;  ///< The same axis in picture b.
  /// The motion across the axis that no flat object could show, over the noise along it. Near 1 the axis is a guess.
  float relief = 0;
  std::vector<Match> inliers;
};

/// The fundamental matrix that most matches fit. Its perspective terms are believed small, so a few matches get the
/// affine geometry and many get the full one. There are no inliers if the matches are too few to check.
Epipolar fit_epipolar(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches);

/// MSAC's score of a squared error in standard deviations: 1 if exact, falling to 0 at the inlier limit.
inline double fitness(double misfit) {
  constexpr double kLimit = kInlierDeviations * kInlierDeviations;
  return misfit < kLimit ? 1 - misfit / kLimit : 0;
}

}  // namespace vantage
