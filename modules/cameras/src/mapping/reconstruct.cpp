#include "vantage/cameras/reconstruct.h"

#include <algorithm>
#include <functional>
#include <set>

#include "joints.h"
#include "seed.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"

namespace vantage {
namespace {

/// Once it has a camera, each view is matched with this many of the nearest.
constexpr int kNearestPartners = 9;
/// A view that is left out is matched with this many of the views most like it.
constexpr int kPartnersOfLeftOut = 16;
/// Where a loop closes, the two ends may have drifted this many standard deviations apart.
constexpr double kDriftDeviations = 30;
/// The same for cameras that are a degree or so off, from wide to narrow.
constexpr std::array kRoughDeviations{40.0, 12.0};
/// A wide loss lets the two ends pull together. The last is narrow, since most keypoints are better than their bound.
constexpr AdjustOptions kClosingAdjustment{.points_per_view = 150, .loss_scale = 4, .most_steps = 4};
constexpr AdjustOptions kRoughAdjustment{.points_per_view = 150, .most_steps = 3};
constexpr AdjustOptions kLastAdjustment{
    .points_per_view = 500, .loss_scale = 0.8, .most_steps = 10, .least_gain = 0.002};
/// A joint of fewer matches may bend by degrees, or be false.
constexpr int kFirmJoint = 40;
/// So many conflicts are a fold, not shine or occlusion. Of its suspected joints this many are tried, this often.
constexpr size_t kLeastConflicts = 3;
constexpr size_t kFoldsTried = 4;
constexpr int kMostUnfoldings = 3;
/// The lenses fill dense rows of the normal equations, which past this many cost more than the cameras.
constexpr int kMostLenses = 200;
/// More pixels go to this many partners of a view that needs them.
constexpr std::ptrdiff_t kPartnersInNeed = 2;

std::vector<ViewPair> nearest_pairs(const Reconstruction& scene) {
  std::vector<ViewPair> pairs;
  for (const int view : scene.posed()) {
    for (const int other : nearest_views(scene, view, kNearestPartners)) {
      pairs.push_back(ViewPair::of(view, other));
    }
  }
  return pairs;
}

std::vector<int> left_out(const Reconstruction& scene) {
  std::vector<int> views;
  for (int view = 0; view < scene.views(); ++view) {
    if (!scene.poses[view]) {
      views.push_back(view);
    }
  }
  return views;
}

/// Makes the points afresh, so that no merge from a looser stage is left, and fits the cameras to them.
void polish(const ViewGraph& graph, Mapper& mapper) {
  mapper = Mapper(graph, mapper.scene());
  mapper.triangulate_all(kInlierDeviations);
  mapper.adjust(kLastAdjustment);
}

void close_loops(ViewGraph& graph, Mapper& mapper) {
  graph.add(nearest_pairs(mapper.scene()));
  mapper.triangulate_all(kDriftDeviations);
  mapper.adjust(kClosingAdjustment);
  mapper.adjust(kRoughAdjustment);
  polish(graph, mapper);
}

/// Grows the model as far as it goes, looking harder for the partners of views that are left out.
void complete(ViewGraph& graph, Mapper& mapper) {
  mapper.grow(graph.size());
  if (const std::vector<int> missing = left_out(mapper.scene()); !missing.empty()) {
    graph.add(graph.likely_pairs(missing, kPartnersOfLeftOut));
    mapper.triangulate_all(kInlierDeviations);
    mapper.grow(graph.size());
    // Shine or fine texture can make a right view look wrong, so those that fit nowhere else are taken after all.
    mapper.grow(graph.size(), false);
  }
  close_loops(graph, mapper);
}

/// One view that proved to be zoomed shows that the zoom was used, and others may hide theirs as a step forward. So
/// every view whose focal length is not stated gets a lens of its own.
void free_the_zoom(ViewGraph& graph, Mapper& mapper) {
  Reconstruction scene = mapper.scene();
  scene.lenses.clear();
  for (int view = 0; view < scene.views(); ++view) {
    const Lens& lens = mapper.scene().lens(view);
    const auto shared = lens.stated_focal > 0 ? std::ranges::find(scene.lenses, lens) : scene.lenses.end();
    scene.lens_of[view] = static_cast<int>(shared - scene.lenses.begin());
    if (shared == scene.lenses.end()) {
      scene.lenses.push_back(lens);
    }
  }
  mapper = Mapper(graph, std::move(scene));
  close_loops(graph, mapper);
  complete(graph, mapper);
}

/// Refuses the pairs that hold a fold together, and takes back the cameras of its smaller side.
Mapper unfolded(ViewGraph& graph, const Mapper& mapper, const Fold& fold) {
  for (const ViewPair pair : mapper.posed_pairs()) {
    if (fold.moved[pair.a] != fold.moved[pair.b] &&
        mapper.agreement(pair.a, pair.b, kDriftDeviations) >= kLeastAgreement) {
      graph.refuse(pair);
    }
  }
  Reconstruction scene = mapper.scene();
  for (int view = 0; view < scene.views(); ++view) {
    if (fold.moved[view]) {
      scene.poses[view].reset();
    }
  }
  Mapper rest(graph, std::move(scene));
  rest.triangulate_all(kInlierDeviations);
  rest.adjust(kRoughAdjustment);
  return rest;
}

/// The pairs of views that speak against a model.
using Objections = std::function<std::vector<ViewPair>(const Mapper&)>;

/// Tries the likeliest folds in turn, and keeps the first that grows back with at most half the objections. A view that
/// finds no other place counts as one. Returns whether it kept one.
bool unfold(ViewGraph& graph, Mapper& mapper, const Objections& objections_to) {
  const std::vector<ViewPair> conflicts = objections_to(mapper);
  if (conflicts.empty()) {
    return false;
  }
  // The true link between the groups is weak, and may not have been matched yet.
  graph.add(graph.likely_pairs(mapper.scene().posed(), kPartnersOfLeftOut));
  const std::vector<Fold> folds = suspected_folds(graph, mapper, conflicts);
  const ViewGraph before = graph;
  for (const Fold& fold : std::span(folds).first(std::min(folds.size(), kFoldsTried))) {
    Mapper trial = unfolded(graph, mapper, fold);
    complete(graph, trial);
    const auto lost = std::ssize(mapper.scene().posed()) - std::ssize(trial.scene().posed());
    if (2 * (std::ssize(objections_to(trial)) + lost) <= std::ssize(conflicts)) {
      mapper = std::move(trial);
      return true;
    }
    graph = before;
  }
  return false;
}

/// Through a long lens, the object turned inside out through the origin looks the same to cameras rolled half a turn.
Reconstruction depth_mirrored(Reconstruction scene) {
  for (std::optional<CameraPose>& pose : scene.poses) {
    if (pose) {
      pose->rotation = Eigen::AngleAxisd(kPi, pose->translation.normalized()) * pose->rotation;
    }
  }
  return scene;
}

Reconstruction tightened(const ViewGraph& graph, Reconstruction scene) {
  for (const double deviations : kRoughDeviations) {
    Mapper mapper(graph, std::move(scene));
    mapper.triangulate_all(deviations);
    mapper.adjust({.points_per_view = 150, .loss_scale = deviations / 8, .most_steps = 10}, deviations);
    scene = mapper.scene();
  }
  Mapper mapper(graph, std::move(scene));
  polish(graph, mapper);
  return mapper.scene();
}

}  // namespace

Mapping reconstruct(ViewGraph& graph, const Reconstruction& blank) {
  std::optional<Mapper> mapper = grow_from_seeds(graph, blank);
  if (!mapper) {
    return {blank, {}, 0, {}};
  }
  Mapping mapping;
  complete(graph, *mapper);
  if (mapper->scene().lenses.size() > blank.lenses.size() && graph.size() <= kMostLenses) {
    free_the_zoom(graph, *mapper);
  }
  // A fold shows where it lays unlike pictures over each other, or else in the strong pairs that it tears apart. Once
  // the object has proved to have look-alike sides, a single conflict is enough for doubt.
  const bool folded = conflicts_of(*mapper).size() >= kLeastConflicts;
  const Objections objections_to = [&](const Mapper& model) {
    std::vector<ViewPair> pairs = conflicts_of(model);
    std::ranges::copy(folded ? std::vector<ViewPair>() : overruled_pairs(graph, model), std::back_inserter(pairs));
    return pairs;
  };
  const auto doubts = [&] {
    const auto conflicts = folded ? conflicts_of(*mapper) : std::vector<ViewPair>();
    return conflicts.empty() ? overruled_pairs(graph, *mapper) : conflicts;
  };
  std::vector<ViewPair> doubted = doubts();
  for (int round = 0; round < kMostUnfoldings && !doubted.empty() && unfold(graph, *mapper, objections_to); ++round) {
    doubted = doubts();
  }
  if (!doubted.empty()) {
    mapping.look_alike = doubted.front();
  }
  mapping.scene = mapper->scene();
  stand_upright(mapping.scene);
  mapping.weak_joints = joints_of(graph, *mapper);
  std::erase_if(mapping.weak_joints, [&](ViewPair pair) { return graph.match_count(pair.a, pair.b) >= kFirmJoint; });
  std::ranges::reverse(mapping.weak_joints);
  if (!mapping.weak_joints.empty()) {
    mapping.weakest_matches = graph.match_count(mapping.weak_joints.front().a, mapping.weak_joints.front().b);
  }
  return mapping;
}

std::vector<int> views_in_need(const ViewGraph& graph, const Mapping& mapping) {
  std::set<int> views;
  const auto with_partners = [&](std::span<const int> needy) {
    views.insert(needy.begin(), needy.end());
    std::vector<int> best;
    for (const int view : needy) {
      std::vector<int> partners = graph.partners(view);
      std::erase_if(partners, [&](int other) { return !mapping.scene.poses[other]; });
      std::ranges::sort(partners, std::greater(),
                        [&](int other) { return std::pair(graph.match_count(view, other), other); });
      best.insert(best.end(), partners.begin(), partners.begin() + std::min(std::ssize(partners), kPartnersInNeed));
    }
    views.insert(best.begin(), best.end());
    return best;
  };
  // A view is placed by points, and those take two posed views with as many pixels.
  with_partners(with_partners(left_out(mapping.scene)));
  for (const ViewPair joint : mapping.weak_joints) {
    with_partners(std::array{joint.a, joint.b});
  }
  return {views.begin(), views.end()};
}

Reconstruction reconstruct_from_poses(ViewGraph& graph, const Reconstruction& rough) {
  graph.add(nearest_pairs(rough));
  drop_still_background(graph);
  const auto fits =
      parallel_map(2, [&](int mirror) { return tightened(graph, mirror == 1 ? depth_mirrored(rough) : rough); });
  Reconstruction scene = fit_score(fits[0]) >= fit_score(fits[1]) ? fits[0] : fits[1];
  std::vector<int> counts(scene.views());
  for (const ScenePoint& point : scene.points) {
    for (const Measurement& seen : point.measurements) {
      ++counts[seen.view];
    }
  }
  std::vector<int> views(scene.views());
  for (int view = 0; view < scene.views(); ++view) {
    views[view] = counts[view] < kLeastMatches ? -1 : view;
  }
  scene = select_views(scene, views);
  scene.from_turntable = false;
  stand_upright(scene);
  return scene;
}

}  // namespace vantage
