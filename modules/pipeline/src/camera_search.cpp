#include "camera_search.h"

#include "leftovers.h"
#include "pixel_budget.h"
#include "vantage/core/log.h"
#include "vantage/core/sequences.h"
#include "vantage/features/still_background.h"

namespace vantage {
namespace {

/// Each look at the views that are hard to measure can bring further ones within reach.
constexpr int kClosestLooks = 2;
/// Measuring is given up if under one view in this many has a camera.
constexpr size_t kViewsPerCamera = 4;
/// The risk in a moving camera's poses that nothing has measured.
constexpr double kUnmeasuredRisk = 0.95;

}  // namespace

CameraSearch::CameraSearch(ImageSet& set, const Config& config, Stopwatch& stopwatch)
    : set_(set),
      features_(config.features),
      stopwatch_(stopwatch),
      options_{{config.order, config.capture.max_features, config.seed}, {}, true, config.capture.measure_angles},
      wants_cameras_(config.capture.cameras && config.capture.measure_angles && suits_cameras(set)),
      closer_(config.capture.method == Method::kTracks ? closer_resolution(set, features_) : std::nullopt) {
  if (config.capture.space != SpaceChoice::kAuto) {
    options_.space = config.capture.space == SpaceChoice::kSphere ? Space::kSphere : Space::kCircle;
  }
  // A walk will need the pixels, so it does without the first look.
  options_.search.may_be_fixed = !(closer_ && wants_cameras_ && set.framing.surroundings_move);
  look_at_all(options_.search.may_be_fixed ? std::nullopt : closer_);
}

Estimate CameraSearch::find_cameras(ViewGraph& graph) {
  bool on_turntable = false;
  while (true) {
    reorder(graph, wants_cameras_ && resolution_);
    const bool may_look_closer = closer_ && !resolution_;
    const bool last_resort = !may_look_closer && !wants_cameras_;
    on_turntable = false;
    if (order_.on_turntable() || may_look_closer || last_resort) {
      Estimate start = start_from_order(graph, last_resort);
      if (last_resort || is_settled(start)) {
        return start;
      }
      on_turntable = start.on_turntable;
    }
    if (!may_look_closer) {
      break;
    }
    // Surroundings help only to measure cameras.
    if (!wants_cameras_) {
      isolate_object(graph);
    }
    look_closer(graph);
  }

  Estimate measured = measure(graph, on_turntable);
  const bool given_up = measured.risk() >= 1 || kViewsPerCamera * measured.scene.posed().size() < order_.links.size();
  if (!given_up && (measured.risk() < 1 - kMostRisk || !order_.on_turntable())) {
    return measured;
  }
  // Too few matches for cameras may still be enough for rotations. Those do best with the object alone, and with as
  // many keypoints in each view.
  if (given_up && closer_ && ((order_.on_turntable() && isolate_object(graph)) || order_is_stale_)) {
    look_closer(graph);
  }
  if (order_is_stale_ || !order_.guided) {
    reorder(graph, false);
  }
  options_.search.detailed = false;
  Estimate start = start_from_order(graph, true);
  if (given_up) {
    return start;
  }
  if (start.risk() > measured.risk()) {
    return measured;
  }
  // What made the cameras doubtful, such as two laps that look alike, may mislead a ring too.
  start.doubts.push_back(std::ranges::max(measured.doubts, {}, &Doubt::risk));
  return start;
}

void CameraSearch::look_at_all(const std::optional<Resolution>& resolution) {
  resolution_ = resolution;
  extract_keypoints(set_, set_.usable(), features_, resolution);
  if (features_.ignore_background && set_.usable().size() >= kLeastCaptureViews) {
    find_still_keypoints(set_.features, set_.usable());
  }
  stopwatch_.lap("features");
}

bool CameraSearch::isolate_object(const ViewGraph& graph) {
  if (set_.framing.background.empty()) {
    set_.framing.object_colours = find_object_colours(
        each_of(even_sample(graph.views(), 24), [&](int view) { return set_.images[view].pixels; }));
  }
  return !set_.framing.object_colours.empty();
}

void CameraSearch::look_closer(ViewGraph& graph) {
  log_info("Looking closer");
  look_at_all(closer_);
  graph.rematch(graph.views());
  order_is_stale_ = true;
}

void CameraSearch::reorder(ViewGraph& graph, bool detailed) {
  options_.search.detailed = detailed;
  order_ = search_order(graph, graph.views(), options_.search, order_.views());
  order_is_stale_ = false;
  stopwatch_.lap("order");
}

bool CameraSearch::is_settled(const Estimate& start) const {
  const bool in_pieces = std::ranges::any_of(order_.set_aside, [&](const ViewGroup& group) {
    return group.views.size() >= kLeastGroup && !start.scene.poses[group.views.front()] && !group.other_colours;
  });
  return !in_pieces && start.risk() < kMostRisk && (start.scene.from_turntable || !wants_cameras_);
}

Estimate CameraSearch::start_from_order(ViewGraph& graph, bool may_leave_ring) {
  options_.may_leave_ring = may_leave_ring;
  Estimate start = start_cameras(graph, order_, options_);
  if (!wants_cameras_) {
    start.scene.from_turntable = false;
    std::ranges::for_each(start.scene.evidence, [](PoseEvidence& known) { known.fitted = false; });
  } else if (!start.scene.from_turntable) {
    // A turntable's priors can order what cannot be measured. A moving camera has nothing else to go by.
    start.doubts.push_back(lack_of_cameras(start.scene.posed(), start.on_turntable ? 0 : kUnmeasuredRisk));
  }
  stopwatch_.lap("cameras");
  return start;
}

Estimate CameraSearch::measure(ViewGraph& graph, bool on_turntable) {
  const std::vector<int> views = order_.views();
  Mapping mapping = map_views(graph, views, {});
  std::vector<bool> enlarged(graph.size());
  // Where most of a turntable's views fail, more pixels for a few would not help.
  const bool hopeless = on_turntable && 2 * mapping.scene.posed().size() <= views.size();
  for (int look = 0; look < kClosestLooks && closer_ && !hopeless; ++look) {
    const std::vector<int> needy =
        those_of(views_in_need(graph, views, mapping), [&](int view) { return !enlarged[view]; });
    if (needy.empty()) {
      break;
    }
    stopwatch_.lap("cameras");
    extract_keypoints(set_, needy, features_, closest_resolution(features_));
    for (const int view : needy) {
      enlarged[view] = true;
      drop_known_background(set_.features[view]);
    }
    stopwatch_.lap("features");
    graph.rematch(needy);
    order_is_stale_ = true;
    mapping = map_views(graph, views, mapping.scene);
  }
  stopwatch_.lap("cameras");
  return measured_cameras(order_, mapping);
}

}  // namespace vantage
