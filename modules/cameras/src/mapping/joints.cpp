#include "joints.h"

#include <algorithm>

#include "support.h"
#include "vantage/core/disjoint_sets.h"
#include "vantage/core/parallel.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// A narrow joint is seldom false, and the pixels would tell if it were; a wide one must be borne out. A pair with more
/// matches that would join the same groups in another way counts against it.
double prior_log_odds(double separation, int matches, int rival_matches) {
  constexpr double kNarrowLogOdds = 6;
  constexpr double kRivalWeight = 8;
  return kNarrowLogOdds * std::max(0.0, 1 - separation / (kPi / 3)) -
         kRivalWeight * std::log(std::max(1.0, static_cast<double>(rival_matches) / matches));
}

}  // namespace

std::vector<Joint> joints_of(const ViewGraph& graph, const Mapper& mapper) {
  DisjointSets groups(graph.size());
  std::vector<Joint> joints;
  // The pairs that would have been joints, had the poses fitted them.
  std::vector<ViewPair> overruled;
  for (const ViewPair pair : mapper.posed_pairs()) {
    if (groups.root(pair.a) == groups.root(pair.b)) {
      continue;
    }
    if (mapper.agreement(pair.a, pair.b, kInlierDeviations) >= kLeastAgreement) {
      groups.join(pair.a, pair.b);
      joints.push_back({pair, graph.match_count(pair.a, pair.b)});
    } else {
      overruled.push_back(pair);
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
    const auto rival = std::ranges::find_if(overruled, [&](ViewPair pair) { return side[pair.a] != side[pair.b]; });
    const int rival_matches = rival == overruled.end() ? 0 : graph.match_count(rival->a, rival->b);
    joint.probability = logistic(across.log_odds(within) + prior_log_odds(apart, joint.matches, rival_matches));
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
