#include "joints.h"

#include <algorithm>

#include "support.h"
#include "vantage/core/disjoint_sets.h"
#include "vantage/core/parallel.h"
#include "vantage/core/statistics.h"

namespace vantage {

std::vector<Joint> joints_of(const ViewGraph& graph, const Mapper& mapper) {
  DisjointSets groups(graph.size());
  std::vector<Joint> joints;
  for (const ViewPair pair : mapper.posed_pairs()) {
    if (groups.root(pair.a) != groups.root(pair.b) &&
        mapper.agreement(pair.a, pair.b, kInlierDeviations) >= kLeastAgreement) {
      groups.join(pair.a, pair.b);
      joints.push_back({pair, graph.match_count(pair.a, pair.b)});
    }
  }
  const std::vector<int> views = mapper.scene().posed();
  const auto supports =
      parallel_map(static_cast<int>(views.size()), [&](int i) { return support_of(graph, mapper.scene(), views[i]); });
  for (Joint& joint : joints) {
    const std::vector<bool> side = smaller_side(joints, joint.views, graph.size());
    Support across;
    Support within;
    for (size_t i = 0; i < views.size(); ++i) {
      for (const int other : views) {
        (side[views[i]] == side[other] ? within : across) += supports[i][other];
      }
    }
    const double apart = separation(mapper.scene().pose(joint.views.a), mapper.scene().pose(joint.views.b));
    // A narrow joint is seldom false, and the pixels would tell if it were. A wide one must be borne out.
    constexpr double kNarrowLogOdds = 6;
    joint.probability = logistic(across.log_odds(within) + kNarrowLogOdds * std::max(0.0, 1 - apart / (kPi / 3)));
  }
  return joints;
}

std::vector<bool> smaller_side(std::span<const Joint> joints, ViewPair cut, int views) {
  DisjointSets groups(views);
  for (const Joint& joint : joints) {
    if (joint.views != cut) {
      groups.join(joint.views.a, joint.views.b);
    }
  }
  const auto side_of = [&](int end) {
    std::vector<bool> side(views);
    for (int view = 0; view < views; ++view) {
      side[view] = groups.root(view) == groups.root(end);
    }
    return side;
  };
  return std::ranges::min({side_of(cut.a), side_of(cut.b)}, {},
                          [](const std::vector<bool>& side) { return std::ranges::count(side, true); });
}

}  // namespace vantage
