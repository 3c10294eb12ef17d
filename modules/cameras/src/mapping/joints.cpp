#include "joints.h"

#include <algorithm>

#include "vantage/core/disjoint_sets.h"
#include "vantage/core/parallel.h"

namespace vantage {

std::vector<ViewPair> joints_of(const ViewGraph& graph, const Mapper& mapper) {
  DisjointSets groups(graph.size());
  std::vector<ViewPair> joints;
  for (const ViewPair pair : mapper.posed_pairs()) {
    if (groups.root(pair.a) != groups.root(pair.b) &&
        mapper.agreement(pair.a, pair.b, kInlierDeviations) >= kLeastAgreement) {
      groups.join(pair.a, pair.b);
      joints.push_back(pair);
    }
  }
  return joints;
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
  DisjointSets groups(graph.size());
  std::vector<ViewPair> overruled;
  for (const ViewPair pair : mapper.posed_pairs()) {
    if (groups.root(pair.a) == groups.root(pair.b)) {
      continue;
    }
    if (mapper.agreement(pair.a, pair.b, kInlierDeviations) >= kLeastAgreement) {
      groups.join(pair.a, pair.b);
    } else {
      overruled.push_back(pair);
    }
  }
  return overruled;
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
