#include "joints.h"

#include <algorithm>

#include "vantage/core/disjoint_sets.h"
#include "vantage/core/parallel.h"

namespace vantage {
namespace {

struct SpanningPairs {
  std::vector<ViewPair> joints;
  std::vector<ViewPair> overruled;
};

/// Kruskal's algorithm. A pair that would join two groups does so if the poses fit it, and is overruled otherwise.
SpanningPairs spanning_pairs(const ViewGraph& graph, const Mapper& mapper) {
  DisjointSets groups(graph.size());
  SpanningPairs pairs;
  for (const ViewPair pair : mapper.posed_pairs()) {
    if (groups.root(pair.a) == groups.root(pair.b)) {
      continue;
    }
    if (mapper.agreement(pair.a, pair.b, kInlierDeviations) >= kLeastAgreement) {
      groups.join(pair.a, pair.b);
      pairs.joints.push_back(pair);
    } else {
      pairs.overruled.push_back(pair);
    }
  }
  return pairs;
}

}  // namespace

std::vector<ViewPair> joints_of(const ViewGraph& graph, const Mapper& mapper) {
  return spanning_pairs(graph, mapper).joints;
}

std::vector<ViewPair> conflicts_of(const Mapper& mapper) {
  const std::vector<int> views = mapper.scene().posed();
  const auto checks =
      parallel_map(static_cast<int>(views.size()), [&](int i) { return mapper.point_checks(views[i]); });
  std::vector<ViewPair> conflicts;
  for (size_t i = 0; i < views.size(); ++i) {
    for (const PointCheck& check : checks[i]) {
      if (is_contradicted({&check, 1})) {
        conflicts.push_back(ViewPair::of(views[i], check.view));
      }
    }
  }
  return conflicts;
}

std::vector<ViewPair> overruled_pairs(const ViewGraph& graph, const Mapper& mapper) {
  return spanning_pairs(graph, mapper).overruled;
}

std::vector<Fold> suspected_folds(const ViewGraph& graph, const Mapper& mapper, std::span<const ViewPair> conflicts) {
  const std::vector<ViewPair> joints = joints_of(graph, mapper);
  std::vector<Fold> folds;
  for (const ViewPair cut : joints) {
    DisjointSets groups(graph.size());
    for (const ViewPair joint : joints) {
      if (joint != cut) {
        groups.join(joint.a, joint.b);
      }
    }
    Fold fold{std::vector<bool>(graph.size())};
    for (int view = 0; view < graph.size(); ++view) {
      fold.moved[view] = groups.root(view) == groups.root(cut.a);
    }
    if (2 * std::ranges::count(fold.moved, true) > std::ssize(joints)) {
      fold.moved.flip();
    }
    const auto across =
        std::ranges::count_if(conflicts, [&](ViewPair pair) { return fold.moved[pair.a] != fold.moved[pair.b]; });
    fold.suspicion = static_cast<double>(across) / graph.match_count(cut.a, cut.b);
    if (across > 0) {
      folds.push_back(std::move(fold));
    }
  }
  std::ranges::stable_sort(folds, std::greater(), &Fold::suspicion);
  return folds;
}

}  // namespace vantage
