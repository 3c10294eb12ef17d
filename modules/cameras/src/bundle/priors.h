#pragma once

#include "normal_equations.h"
#include "vantage/cameras/adjust.h"

namespace vantage {

inline constexpr int kLensParameters = 4;

/// The unknowns of a bundle other than its points. In a step they stand in this order.
struct BundleCameras {
  std::vector<CameraPose> poses;
  std::vector<Lens> lenses;
  double stretch = 0;  ///< The share by which a ring's steps exceed their guesses.
};

/// The cost of the beliefs about the lenses and the turns, whose views here are indices of poses. If there are
/// `equations`, the beliefs are added to them.
double weigh_priors(const BundleCameras& cameras, std::span<const TurnPrior> turns, bool free_centre,
                    NormalEquations* equations);

}  // namespace vantage
