#include <algorithm>

#include "layout.h"
#include "vantage/geometry/ring_angles.h"
#include "vantage/matching/tracks.h"
#include "vantage/verdict/ring_verdict.h"
#include "vantage/visibility/fit_features.h"

namespace vantage {
namespace {

/// Detectors miss more often than they invent, so an arc may span two misses for the sake of one more sighting.
constexpr double kMissPrice = 0.45;

/// The most tracks there may be, shared evenly so that no part of the object goes without.
std::vector<Track> capped(std::vector<Track> tracks, int views, int most) {
  for (int per_view = 256; std::ssize(tracks) > most && per_view > 0; per_view = per_view * 3 / 4) {
    tracks = thin_tracks(std::move(tracks), views, per_view);
  }
  tracks.resize(std::min<size_t>(tracks.size(), most));
  return tracks;
}

/// Gives a layout that has its viewpoints the features tracked across `neighbours`.
void add_features(Layout& layout, PairGraph& graph, std::span<const ViewPair> neighbours, const Config& config) {
  const std::vector<Track> tracks = capped(build_tracks(graph, neighbours), graph.views(), config.capture.max_features);
  std::vector<KeypointFeatures> by_view;
  for (const Sketch& sketch : graph.sketches()) {
    by_view.emplace_back(sketch.size(), -1);
  }
  for (int feature = 0; feature < std::ssize(tracks); ++feature) {
    for (const Sighting& sighting : tracks[feature]) {
      by_view[sighting.view][sighting.keypoint] = feature;
    }
  }
  for (const int view : layout.order) {
    layout.features.push_back(std::move(by_view[view]));
  }
  VisibilityModel& model = layout.visibility;
  model.features = fit_features(model.space, model.viewpoints,
                                sightings_of(layout.features, static_cast<int>(tracks.size())), kMissPrice);
}

Layout lay_out_ring(Ring& ring, std::span<const std::string> names, const Config& config, Stopwatch& stopwatch) {
  const RingAngles angles = ring_angles(ring, config.capture.measure_angles);
  Layout layout;
  layout.order = angles.order;
  layout.rolls = angles.rolls;
  layout.closed = angles.closed;
  layout.steps = ring.model;
  layout.judgement = judge_ring(ring, angles, names);
  for (const double angle : angles.angles) {
    layout.visibility.viewpoints.push_back(viewpoint_at(angle));
  }
  stopwatch.lap("angles");
  add_features(layout, ring.graph, pairs_along(angles.order, 2, angles.closed), config);
  stopwatch.lap("visibility");
  return layout;
}

}  // namespace

Layout lay_out_by_tracks(std::span<const Sketch> sketches, std::span<const std::string> names, const Config& config,
                         Stopwatch& stopwatch) {
  Ring ring = order_ring(sketches, config.order, config.seed);
  const std::vector<int> strays = find_strays(ring);
  stopwatch.lap("order");
  if (strays.empty()) {
    return lay_out_ring(ring, names, config, stopwatch);
  }

  std::vector<int> kept;
  std::vector<Sketch> kept_sketches;
  std::vector<std::string> kept_names;
  for (int view = 0; view < ring.size(); ++view) {
    if (!std::ranges::binary_search(strays, view)) {
      kept.push_back(view);
      kept_sketches.push_back(sketches[view]);
      kept_names.push_back(names[view]);
    }
  }
  ring = order_ring(kept_sketches, config.order, config.seed);
  stopwatch.lap("order");
  Layout layout = lay_out_ring(ring, kept_names, config, stopwatch);
  for (int& view : layout.order) {
    view = kept[view];
  }
  layout.strays = strays;
  return layout;
}

}  // namespace vantage
