#include "vantage/cameras/mapping.h"

#include <algorithm>
#include <functional>
#include <set>

#include "joints.h"
#include "seed.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// An off-centre principal point must fit this many times as well.
constexpr double kLeastCentreGain = 1.01;

/// Once it has a camera, each view is matched with this many of the nearest.
constexpr int kNearestPartners = 9;
/// A view that is left out is matched with this many of the views most like it.
constexpr int kPartnersOfLeftOut = 24;
/// Where a loop closes, the two ends may have drifted this many standard deviations apart.
constexpr double kDriftDeviations = 30;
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

std::vector<int> left_out(std::span<const int> views, const Reconstruction& scene) {
  return those_of(views, [&](int view) { return !scene.poses[view]; });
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
  if (const std::vector<int> missing = left_out(graph.views(), mapper.scene()); !missing.empty()) {
    graph.add_likeliest(missing, graph.views(), kPartnersOfLeftOut);
    mapper.triangulate_all(kInlierDeviations);
    mapper.grow(graph.size());
    // Shine or fine texture can make a right view look wrong, so those that fit nowhere else are taken after all.
    mapper.grow(graph.size(), false);
  }
  close_loops(graph, mapper);
}

/// One view that proved to be zoomed shows that the zoom was used, and others may hide theirs as a step forward. So
/// every view gets a lens of its own, whatever its EXIF data says.
void free_the_zoom(ViewGraph& graph, Mapper& mapper) {
  Reconstruction scene = mapper.scene();
  scene.lenses.clear();
  std::ranges::fill(scene.lens_of, 0);
  for (const int view : graph.views()) {
    scene.lens_of[view] = static_cast<int>(scene.lenses.size());
    scene.lenses.emplace_back(mapper.scene().lens(view)).stated_focal = 0;
  }
  mapper = Mapper(graph, std::move(scene));
  close_loops(graph, mapper);
  complete(graph, mapper);
}

/// A crop moves the principal point. It is fitted only if the pictures call for it, since a small move just trades
/// against the cameras' aim.
void find_principal_point(const ViewGraph& graph, Mapper& mapper) {
  constexpr double kLeastOffset = 0.05;
  AdjustOptions options{.points_per_view = 60, .most_steps = 20, .least_gain = 0.01, .free_centre = true};
  Mapper cropped = mapper;
  cropped.adjust(options);
  const double offset = cropped.scene().lens(cropped.scene().posed().front()).centre.norm();
  if (offset > kLeastOffset && fit_score(cropped.scene()) > kLeastCentreGain * fit_score(mapper.scene())) {
    mapper = Mapper(graph, cropped.scene());
    mapper.triangulate_all(kInlierDeviations);
    options = kLastAdjustment;
    options.free_centre = true;
    mapper.adjust(options);
  }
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

/// The pairs of views that speak against a model. A fold shows where it lays unlike pictures over each other, or else
/// in the strong pairs that it tears apart.
struct Objections {
  std::vector<ViewPair> conflicts;
  std::vector<ViewPair> overruled;

  Objections(const ViewGraph& graph, const Mapper& mapper)
      : conflicts(conflicts_of(mapper)), overruled(overruled_pairs(graph, mapper)) {}
};

/// Undoes folds for as long as the model grows back with at most half the objections. A view that finds no other place
/// counts as one. Returns a pair that still objects, if any does.
std::optional<ViewPair> unfold(ViewGraph& graph, Mapper& mapper, size_t least_conflicts = kLeastConflicts,
                               int rounds = kMostUnfoldings) {
  const Objections found(graph, mapper);
  const bool by_pixels = found.conflicts.size() >= least_conflicts;
  const std::vector<ViewPair>& pairs = by_pixels ? found.conflicts : found.overruled;
  if (pairs.empty() || rounds == 0) {
    return pairs.empty() ? std::nullopt : std::optional(pairs.front());
  }
  // The true link between the groups is weak, and may not have been matched yet.
  graph.add_likeliest(graph.views(), graph.views(), kPartnersOfLeftOut);
  const std::vector<Fold> folds = suspected_folds(graph, mapper, pairs);
  const ViewGraph before = graph;
  for (const Fold& fold : std::span(folds).first(std::min(folds.size(), kFoldsTried))) {
    Mapper trial = unfolded(graph, mapper, fold);
    complete(graph, trial);
    const Objections left(graph, trial);
    const auto lost = std::ssize(mapper.scene().posed()) - std::ssize(trial.scene().posed());
    if (!by_pixels && left.conflicts.size() >= found.conflicts.size() + kLeastConflicts) {
      // The pixels refute the strong pairs: those show something that moved against the object, such as its mat.
      graph = before;
      return std::nullopt;
    }
    if (2 * (std::ssize(left.conflicts) + (by_pixels ? 0 : std::ssize(left.overruled)) + lost) <= std::ssize(pairs)) {
      mapper = std::move(trial);
      // Once the object has proved to have look-alike sides, a single conflict is enough for doubt.
      return unfold(graph, mapper, by_pixels ? 1 : least_conflicts, rounds - 1);
    }
    graph = before;
  }
  return pairs.front();
}

Reconstruction tightened(const ViewGraph& graph, Reconstruction scene) {
  for (const double deviations : {kDriftDeviations, 3 * kInlierDeviations}) {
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

Mapping map_views(ViewGraph& graph, std::span<const int> views, const Reconstruction& earlier) {
  std::optional<Mapper> mapper;
  if (2 * earlier.posed().size() > views.size()) {
    mapper.emplace(graph, earlier).triangulate_all(kInlierDeviations);
    mapper->adjust(kRoughAdjustment);
  } else if (mapper = grow_from_seeds(graph, views); !mapper) {
    return {Reconstruction::blank(graph.images()), {}, {}};
  }
  complete(graph, *mapper);
  const size_t lenses = mapper->scene().lenses.size();
  if (lenses > Reconstruction::blank(graph.images()).lenses.size() && lenses < graph.views().size()) {
    free_the_zoom(graph, *mapper);
  }
  if (mapper->scene().lenses.size() == 1) {
    find_principal_point(graph, *mapper);
  }
  const std::optional<ViewPair> look_alike = unfold(graph, *mapper);
  Mapping mapping{mapper->scene(), joints_of(graph, *mapper), look_alike};
  std::ranges::reverse(mapping.joints);
  stand_upright(mapping.scene);
  estimate_covariances(mapping.scene);
  return mapping;
}

std::vector<int> views_in_need(const ViewGraph& graph, std::span<const int> wanted, const Mapping& mapping) {
  std::set<int> views;
  const auto with_partners = [&](std::span<const int> needy) {
    views.insert(needy.begin(), needy.end());
    std::vector<int> best;
    for (const int view : needy) {
      const auto partners =
          those_of(firm_partners(graph, view), [&](int other) { return mapping.scene.poses[other].has_value(); });
      best.insert(best.end(), partners.begin(), partners.begin() + std::min(std::ssize(partners), kPartnersInNeed));
    }
    views.insert(best.begin(), best.end());
    return best;
  };
  // A view is placed by points, and those take two posed views with as many pixels.
  with_partners(with_partners(left_out(wanted, mapping.scene)));
  for (const ViewPair joint : mapping.joints) {
    if (graph.match_count(joint.a, joint.b) < kFirmJoint) {
      with_partners(std::array{joint.a, joint.b});
    }
  }
  return {views.begin(), views.end()};
}

Reconstruction tighten_cameras(ViewGraph& graph, const Reconstruction& rough) {
  graph.add(nearest_pairs(rough));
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
