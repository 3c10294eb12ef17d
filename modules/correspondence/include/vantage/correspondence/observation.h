#pragma once

#include <Eigen/Core>
#include <vector>

#include "vantage/correspondence/network.h"

namespace vantage {

/// The most points, and the most slots, that can be matched.
inline constexpr int kMaxMatchedPoints = 12;
/// The log of zero, kept finite so that differences of logs are numbers.
inline constexpr double kLogZero = -1e9;
/// The slot of a point that fills none.
inline constexpr int kClutter = -1;
/// The type of a point that may fill any slot, or none.
inline constexpr int kAnyType = -1;

/// The slot of each point. It fills as many slots as it can, so only surplus points are clutter.
using Assignment = std::vector<int>;

/// Measured values, with the points (one a column) in no particular order.
struct Reading {
  Eigen::MatrixXd points;
  Eigen::VectorXd context;
};

struct Observation {
  /// Rival readings of the same points, such as an image and its reflection. Their densities are summed.
  std::vector<Reading> readings;
  /// Points by slots, with a last column for clutter. log p(a) is the sum of one entry per point, up to a constant.
  /// Entries lie in [kLogZero, 0].
  Eigen::MatrixXd log_prior;

  int point_count() const { return static_cast<int>(log_prior.rows()); }
  double log_prior_of(const Assignment& assignment) const;
};

/// x_a: the feature vector that `assignment` makes of `reading`. Empty slots are unmeasured.
Eigen::VectorXd arrange(const Reading& reading, const Assignment& assignment, const FeatureLayout& layout);

/// Every assignment is as likely as any other.
Eigen::MatrixXd flat_prior(int points, int slots);

/// A point with a type must fill a slot of that type (Ahmad, section 5).
Eigen::MatrixXd type_prior(const std::vector<int>& point_types, const std::vector<int>& slot_types);

/// Favours for each slot the points within about `step` of where it was in the previous frame (Ahmad, section 5).
/// `previous` has a column per slot, unmeasured where the slot was empty. A far point keeps the weight `doubt`.
Eigen::MatrixXd motion_prior(const Eigen::MatrixXd& points, const Eigen::MatrixXd& previous, double step, double doubt);

/// What a network makes of an observation.
struct Interpretation {
  /// log sum_a p(x_a) p(a).
  double log_evidence = kLogZero;
  /// Each basis's share of the evidence.
  Eigen::VectorXd shares;
  /// The maximum likelihood correspondence (MLCM, equation 2), and its log p(x_a) p(a).
  Assignment assignment;
  double log_best = kLogZero;

  /// Whether the prior left any assignment.
  bool possible() const { return log_best > kLogZero / 2; }
  double assignment_probability() const;
  /// Weighted likelihood classification (WLC, equation 4), normalised.
  Eigen::VectorXd class_probabilities(const GbfNetwork& network) const;
  /// Adds the result of the same bases on another set of assignments.
  void merge(const Interpretation& other);
};

}  // namespace vantage
