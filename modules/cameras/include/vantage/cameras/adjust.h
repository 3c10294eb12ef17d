#pragma once

#include "vantage/cameras/reconstruction.h"

namespace vantage {

struct AdjustOptions {
  int points_per_view = 1 << 30;  ///< The cameras are fitted to this many of the longest tracks each.
  double loss_scale = 1.5;        ///< Of the Cauchy loss, in standard deviations of a measurement.
  int most_steps = 6;
  double least_gain = 0.01;  ///< It stops when a step saves less than this share of the cost.
  /// The precision of the belief that a point lies at the origin. By default it only keeps a point finite.
  double point_prior = 1e-4;
  bool free_centre = false;  ///< Whether the principal points may move.
};

/// The turntable as a constraint: the belief that one camera is another, carried round the z axis.
struct TurnPrior {
  int from = 0;
  int to = 0;
  double step = 0;     ///< Radians, as guessed. All the guesses may be off by one factor.
  bool steady = true;  ///< If not, the camera was held by hand: it may roll, and keeps its height less well.
};

/// Bundle adjustment: moves the poses, the lenses and all points to fit the measurements and the priors. The frame may
/// drift a little. The scene should have the object near its origin and the cameras a few units away.
void adjust_scene(Reconstruction& scene, const AdjustOptions& options, std::span<const TurnPrior> turns = {});

/// Drops the measurements that are over `deviations` off, and the points that are left with fewer than two.
void drop_outliers(Reconstruction& scene, double deviations);

/// Sets each camera's covariance from the Hessian of the bundle, against the mean rotation of all.
void estimate_covariances(Reconstruction& scene);

}  // namespace vantage
