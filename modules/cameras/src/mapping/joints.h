#pragma once

#include <optional>
#include <vector>

#include "mapper.h"

namespace vantage {

/// The pairs that hold the posed views together: the spanning tree of the most matches, among the pairs that agree with
/// the poses. The strongest come first.
std::vector<ViewPair> joints_of(const ViewGraph& graph, const Mapper& mapper);

/// The pairs of nearby views whose pictures contradict each other.
std::vector<ViewPair> conflicts_of(const Mapper& mapper);

/// The pairs that the poses do not fit, though they have more matches than the weakest joint between their views.
std::vector<ViewPair> overruled_pairs(const ViewGraph& graph, const Mapper& mapper);

/// Two groups of views that may have been laid over each other because their sides of the object look alike.
struct Fold {
  std::vector<bool> moved;  ///< Per view, whether it is in the smaller group.
  double suspicion = 0;
};

/// For each joint with conflicts across it, the groups that it joins. Many conflicts and few matches come first.
std::vector<Fold> suspected_folds(const ViewGraph& graph, const Mapper& mapper, std::span<const ViewPair> conflicts);

}  // namespace vantage
