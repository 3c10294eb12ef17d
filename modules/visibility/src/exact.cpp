#include "vantage/visibility/exact.h"

#include <algorithm>
#include <functional>

#include "circle_order.h"
#include "submatrices.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/visibility/fit_features.h"

namespace vantage {
namespace {

std::vector<Viewpoint> space_evenly(const std::vector<int>& places) {
  std::vector<int> distinct = places;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::vector<Viewpoint> viewpoints;
  for (const int place : places) {
    const auto rank = static_cast<double>(std::ranges::lower_bound(distinct, place) - distinct.begin());
    viewpoints.push_back(viewpoint_at(rank * kTurn / static_cast<double>(distinct.size())));
  }
  return viewpoints;
}

using ConflictTest = std::function<bool(const std::vector<int>&)>;

/// Junker's QuickXplain: appends to `kept` a minimal part of `candidates` that makes it a conflict, given that all of
/// them do. It takes O(k log(n / k)) tests to keep k of n, and prefers the early ones.
void keep_needed(std::vector<int>& kept, std::span<const int> candidates, bool kept_grew,
                 const ConflictTest& conflicts) {
  if (kept_grew && conflicts(kept)) {
    return;
  }
  if (candidates.size() == 1) {
    kept.push_back(candidates[0]);
    return;
  }
  const std::span<const int> early = candidates.first(candidates.size() / 2);
  const auto base = std::ssize(kept);
  kept.insert(kept.end(), early.begin(), early.end());
  keep_needed(kept, candidates.subspan(early.size()), true, conflicts);
  kept.erase(kept.begin() + base, kept.begin() + base + std::ssize(early));
  keep_needed(kept, early, std::ssize(kept) > base, conflicts);
}

std::vector<int> minimal_part(const std::vector<int>& candidates, const ConflictTest& conflicts) {
  std::vector<int> kept;
  keep_needed(kept, candidates, false, conflicts);
  std::ranges::sort(kept);
  return kept;
}

/// Starts again from the feature that did not fit for as long as that shortens the list. The search spreads outwards
/// from there, so it finds a conflict nearby, which tends to be a small one.
std::vector<int> local_obstacle(const SignMatrix& matrix, Arrangement kind) {
  const std::vector<int> views = all_indices(matrix.views());
  std::vector<int> features = order_on_circle(matrix, kind).obstacle;
  for (std::size_t before = 2 * features.size(); features.size() < before * 9 / 10;) {
    before = features.size();
    std::ranges::reverse(features);
    std::vector<int> shorter = order_on_circle(matrix.select(views, features), kind).obstacle;
    std::ranges::transform(shorter, shorter.begin(), [&](int j) { return features[j]; });
    features = std::move(shorter);
  }
  std::ranges::reverse(features);
  return features;
}

std::vector<int> distinct_rows(const SignMatrix& matrix) {
  std::vector<int> firsts;
  const std::vector<int> classes = row_classes(matrix);
  for (int view = 0; view < matrix.views(); ++view) {
    if (classes[view] == std::ssize(firsts)) {
      firsts.push_back(view);
    }
  }
  return firsts;
}

}  // namespace

std::optional<VisibilityModel> realise_on_circle(const SignMatrix& matrix, Arrangement kind) {
  const CircleOrder order = order_on_circle(matrix, kind);
  if (!order.obstacle.empty()) {
    return std::nullopt;
  }
  const bool central = kind == Arrangement::kCentral;
  VisibilityModel model{Space::kCircle, space_evenly(order.places), {}};
  model.features = fit_features(Space::kCircle, model.viewpoints,
                                central ? with_opposite_rows(matrix).sightings() : matrix.sightings());
  if (central) {  // Each arc holds half of the evenly spaced rows, so only rounding is removed.
    model.viewpoints.resize(matrix.views());
    std::ranges::for_each(model.features, [](HalfSpace& feature) { feature.threshold = 0; });
  }
  return model;
}

Conflict minimal_conflict(const SignMatrix& matrix, Arrangement kind) {
  const std::vector<int> suspects = local_obstacle(matrix, kind);
  if (suspects.empty()) {
    return {};
  }
  const SignMatrix part = matrix.select(all_indices(matrix.views()), suspects);
  Submatrices parts(part, kind);
  const std::vector<int> views = distinct_rows(part);
  const std::vector<int> features =
      minimal_part(all_indices(part.features()), [&](const auto& some) { return parts.conflict(views, some); });
  // Dropping views afterwards cannot make a feature needless: what could be realised still can.
  Conflict conflict;
  conflict.views = minimal_part(distinct_rows(part.select(all_indices(part.views()), features)),
                                [&](const auto& some) { return parts.conflict(some, features); });
  for (const int feature : features) {
    conflict.features.push_back(suspects[feature]);
  }
  std::ranges::sort(conflict.features);
  return conflict;
}

}  // namespace vantage
