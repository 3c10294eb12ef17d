#include <fmt/core.h>

#include "assemble.h"
#include "solve.h"
#include "vantage/core/sequences.h"
#include "vantage/images/white.h"
#include "vantage/pipeline/analyse.h"
#include "vantage/viewpoints/layout.h"
#include "vantage/viewpoints/locate.h"

namespace vantage {
namespace {

/// A picture that the model was built from keeps its place.
Location own_location(const ObjectModel& model, int view) {
  const Reconstruction& scene = model.scene;
  Location location{scene.pose(view), scene.lens(view), scene.evidence[view],
                    model.words.vocabulary.detect(model.images[view], model.words.detected[view]), view};
  for (int point = 0; point < std::ssize(scene.points); ++point) {
    const std::vector<Measurement>& track = scene.points[point].measurements;
    if (const auto seen = std::ranges::lower_bound(track, view, {}, &Measurement::view);
        seen != track.end() && seen->view == view) {
      location.points.push_back({scene.points[point].position, *seen, point});
    }
  }
  return location;
}

/// The new images in the model's frame. `model_views` gives per image the model's view that is that very picture.
Solution place_in(const ObjectModel& model, ImageSet& set, std::span<const int> model_views) {
  Solution placed{{{}, std::vector<KeypointFeatures>(set.images.size())},
                  Reconstruction::blank(set.features),
                  {},
                  {model.visibility.space, std::vector<Viewpoint>(set.images.size()), {}},
                  {},
                  std::vector<int>(set.images.size()),
                  model.closed,
                  model.held_roll};
  placed.scene.from_turntable = model.scene.from_turntable;
  placed.scene.points = each_of(model.scene.points, [](const ScenePoint& point) {
    return ScenePoint{point.position, {}, point.colour};
  });
  const auto enter = [&](int view, Location location, const Viewpoint& viewpoint) {
    placed.rows[view] = model.rows[location.neighbour];
    placed.visibility.viewpoints[view] = viewpoint;
    add_view(placed, view, std::move(location));
  };

  std::vector<int> fresh;
  for (const int view : set.usable()) {
    if (const int own = model_views[view]; own >= 0) {
      set.features[view] = model.images[own];
      enter(view, own_location(model, own), model.visibility.viewpoints[own]);
    } else {
      fresh.push_back(view);
    }
  }
  auto found = locate_pictures(model, model.images,
                               each_of(fresh, [&](int view) { return &std::as_const(set.features[view]); }));
  for (size_t i = 0; i < fresh.size(); ++i) {
    if (found[i]) {
      const Viewpoint viewpoint = viewpoint_in(model.visibility.space, found[i]->pose);
      enter(fresh[i], std::move(*found[i]), viewpoint);
    } else {
      mark_unrelated(set.images[fresh[i]]);
    }
  }
  placed.order = playing_order(model, placed.visibility.viewpoints, placed.scene.posed());
  return placed;
}

std::vector<Doubt> doubts_about_placing(const ObjectModel& model, const Solution& placed) {
  if (placed.order.empty()) {
    return {{1, "unrelated", "None of the images shows the model's object."}};
  }
  std::vector<Doubt> doubts;
  if (!model.reliable) {
    doubts.push_back({kEvenRisk, "doubtful_model", "The model's own order was not reliable."});
  }
  const std::vector<int> doubtful =
      those_of(placed.order, [&](int view) { return 1 - placed.scene.evidence[view].confidence > kMostRisk; });
  if (!doubtful.empty()) {
    doubts.push_back(
        {kEvenRisk, "look_alike",
         fmt::format("{} of the images, such as {{0}}, fit another place almost as well.", doubtful.size()), doubtful});
  }
  return doubts;
}

}  // namespace

Result place_images(const ObjectModel& model, std::span<const ImageFile> pictures) {
  Stopwatch stopwatch;
  ImageSet set = load_images(with_white(pictures, model.white), model.framing, model.feature_options);
  const std::vector<int> model_views = each_of(set.images, [&](const Image& image) {
    const auto same = std::ranges::find(model.views, image.fingerprint, &ModelView::fingerprint);
    return same == model.views.end() ? -1 : static_cast<int>(same - model.views.begin());
  });
  stopwatch.lap("load");
  extract_keypoints(set, those_of(set.usable(), [&](int view) { return model_views[view] < 0; }), model.feature_options,
                    model.resolution);
  stopwatch.lap("features");

  Solution placed = place_in(model, set, model_views);
  stopwatch.lap("place");

  const std::vector<JudgedPicture> judged =
      judge_new_detections(model, model.images, placed, set.features, model_views);
  const Findings findings = find_defects(model, set, placed, model_views);
  stopwatch.lap("errors");

  Result result = assemble_result(model, set, placed, judged, findings);
  add_reference_previews(result, model, findings);
  set_verdict(result, set, placed, doubts_about_placing(model, placed),
              "Each placed image fits one place much better than any other.");
  result.times = stopwatch.times();
  return result;
}

}  // namespace vantage
