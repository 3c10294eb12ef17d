#include "vantage/cameras/mapping.h"

#include <algorithm>
#include <functional>
#include <set>

#include "bridges.h"
#include "joints.h"
#include "seed.h"
#include "support.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Once it has a camera, each view is matched with this many of the nearest.
constexpr int kNearestPartners = 9;
/// A view that is left out is matched with this many of the views most like it.
constexpr int kPartnersOfLeftOut = 24;
/// Where a loop closes, the two ends may have drifted this many standard deviations apart.
constexpr double kDriftDeviations = 30;
/// A wide loss lets the two ends pull together. The last is narrow, since most keypoints are better than their bound.
constexpr AdjustOptions kClosingAdjustment{.points_per_view = 150, .loss_scale = 4, .most_steps = 4};
constexpr AdjustOptions kLastAdjustment{
    .points_per_view = 500, .loss_scale = 0.8, .most_steps = 10, .least_gain = 0.002};
/// A joint of fewer matches may bend by degrees, or be false.
constexpr int kFirmJoint = 40;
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
  mapper.grow(graph.size(), Caution::kSureOnly);
  if (const std::vector<int> missing = left_out(graph.views(), mapper.scene()); !missing.empty()) {
    graph.add_likeliest(missing, graph.views(), kPartnersOfLeftOut);
    // Each bridge can lead to a further one. Doubtful places wait until none is left.
    for (const Caution caution : {Caution::kSureOnly, Caution::kUnlessRefuted}) {
      std::vector<int> placeless;
      do {
        mapper.triangulate_all(kInlierDeviations);
        placeless = mapper.grow(graph.size(), caution);
      } while (bridge_wide_steps(graph, mapper.scene(), placeless) > 0);
    }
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
  constexpr double kLeastGain = 1.05;  // Two more unknowns always fit a little better.
  AdjustOptions options{.points_per_view = 60, .most_steps = 20, .least_gain = 0.01, .free_centre = true};
  // Distortion, and views that seem zoomed, may only be making up for it.
  Reconstruction scene = mapper.scene();
  scene.lenses.resize(1);
  scene.lenses.front().radial = 0;
  std::ranges::fill(scene.lens_of, 0);
  adjust_scene(scene, options);
  if (scene.lenses.front().centre.norm() < kLeastOffset) {
    return;
  }
  // It creeps along a flat valley.
  options.most_steps = 60;
  options.least_gain = 0;
  Mapper cropped(graph, std::move(scene));
  for (const double deviations : {kDriftDeviations, 2 * kInlierDeviations, kInlierDeviations}) {
    cropped = Mapper(graph, cropped.scene());
    cropped.triangulate_all(deviations);
    cropped.adjust(options);
  }
  if (fit_score(cropped.scene()) > kLeastGain * fit_score(mapper.scene())) {
    mapper = std::move(cropped);
    polish(graph, mapper);
  }
}

/// Refuses the pairs that hold a joint's two sides together, and takes back the cameras of the smaller side.
Mapper without_joint(ViewGraph& graph, const Mapper& mapper, std::span<const Joint> joints, ViewPair cut) {
  const std::vector<bool> moved = smaller_side(joints, cut, graph.size());
  for (const ViewPair pair : mapper.posed_pairs()) {
    if (moved[pair.a] != moved[pair.b] && mapper.agreement(pair.a, pair.b, kDriftDeviations) >= kLeastAgreement) {
      graph.refuse(pair);
    }
  }
  Reconstruction scene = mapper.scene();
  for (const int view : those_of(scene.posed(), [&](int one) { return moved[one]; })) {
    scene.poses[view].reset();
  }
  Mapper rest(graph, std::move(scene));
  rest.triangulate_all(kInlierDeviations);
  rest.adjust(kRoughAdjustment);
  return rest;
}

/// A whole side tells more than its first view did. So the joint that the pixels refute most is undone, for as long as
/// the model grows back with likelier ones. Returns the joints that it ends with.
std::vector<Joint> unfold(ViewGraph& graph, Mapper& mapper) {
  std::vector<Joint> joints = joints_of(graph, mapper);
  while (!joints.empty()) {
    const Joint worst = std::ranges::min(joints, {}, &Joint::probability);
    if (worst.probability > kRefuted) {
      break;
    }
    ViewGraph cut = graph;
    Mapper trial = without_joint(cut, mapper, joints, worst.views);
    complete(cut, trial);
    const std::vector<Joint> others = joints_of(cut, trial);
    if (others.empty() || std::ranges::min(others, {}, &Joint::probability).probability <= worst.probability) {
      break;
    }
    graph = std::move(cut);
    mapper = Mapper(graph, trial.scene());
    polish(graph, mapper);
    joints = others;
  }
  return joints;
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
  const size_t stated_lenses = Reconstruction::blank(graph.images()).lenses.size();
  if (stated_lenses == 1) {
    find_principal_point(graph, *mapper);
  }
  if (const size_t lenses = mapper->scene().lenses.size(); lenses > stated_lenses && lenses < graph.views().size()) {
    free_the_zoom(graph, *mapper);
  }
  std::vector<Joint> joints = unfold(graph, *mapper);
  Mapping mapping{mapper->scene(), std::move(joints),
                  those_of(left_out(views, mapper->scene()), [&](int view) { return mapper->is_refuted(view); })};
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
  for (const Joint& joint : mapping.joints) {
    if (joint.matches < kFirmJoint) {
      with_partners(std::array{joint.views.a, joint.views.b});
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
