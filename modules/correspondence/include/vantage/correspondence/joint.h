#pragma once

#include <vector>

#include "vantage/correspondence/observation.h"

namespace vantage {

/// The most slots for which the assignments of a full covariance are searched.
inline constexpr int kMaxJointSlots = 6;

/// Equations 2 and 4 for a network with full covariances, which do not factorise.
/// The Mahalanobis distance grows slot by slot down the tree of assignments, so a branch is left as soon as it falls
/// under `cutoff` times the best term so far. Eight bases walk the tree together, in single precision.
class JointMatcher {
 public:
  /// The network has at most kMaxJointSlots slots, of 2 or 3 axes, and no presences.
  explicit JointMatcher(const GbfNetwork& network, double cutoff = 1e-3);

  /// The observation has one point per slot and nothing unmeasured; `match_by_enumeration` takes the other cases.
  /// `log_rival` is the `log_best` of a match that this one will be merged with.
  Interpretation match(const Observation& observation, double log_rival = kLogZero) const;

 private:
  static constexpr int kLanes = 8;
  using Lanes = Eigen::Array<float, kLanes, 1>;

  struct Block {
    /// log pi_j, less the log volume of the covariance.
    Lanes log_scale = Lanes::Constant(kLogZero);
    /// Row by row, the whitening matrix W up to its diagonal, each row led by its entry of -W mean.
    std::vector<Lanes> rows;
  };
  template <int kAxes>
  class Walk;

  FeatureLayout layout_;
  double tail_;
  double log_cutoff_;
  int bases_;
  std::vector<Block> blocks_;
};

}  // namespace vantage
