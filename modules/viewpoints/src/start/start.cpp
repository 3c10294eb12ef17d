#include <fmt/core.h>

#include "ring.h"
#include "vantage/cameras/frame.h"
#include "vantage/cameras/rotation_graph.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/viewpoints/layout.h"

namespace vantage {
namespace {

/// Views leave the circle if this share of them have a sure neighbour in another direction.
constexpr double kCrossingShare = 0.2;
/// Fewer views close too few loops to check the angles on a sphere.
constexpr int kLeastSphereViews = 12;
/// The risk of rotations that lay unlike views together, or leave much unexplained.
constexpr double kFoldRisk = 0.9;
/// The weight of a relative rotation that is about three times chance.
constexpr double kSureEdge = 1.0;
/// True layouts have less crowding than the first, and explain more of the edges than the second.
constexpr double kMostCrowding = 0.04;
constexpr double kLeastExplained = 0.85;
/// A step shows which way the near surface moves if its motion is this clear.
constexpr float kOneWayMotion = 0.1F;

/// The share of a sample of a ring's views that have a sure partner above or below them.
double share_off_ring(ViewGraph& graph, const Ring& ring) {
  const std::vector<int> order = each_of(ring.links, &OrderLink::from);
  const std::vector<int> places = places_in(order, graph.size());
  const std::vector<int> sample = even_sample(order, 16);
  std::vector<ViewPair> pairs;
  for (const int view : sample) {
    const auto is_elsewhere = [&](int other) {
      return places[other] < 0 ||
             std::abs(wrap_signed(ring.angles[places[other]] - ring.angles[places[view]])) > kTurn / 10;
    };
    for (const int other : graph.signatures().nearest(view, those_of(graph.views(), is_elsewhere), 2)) {
      pairs.push_back(ViewPair::of(view, other));
    }
  }
  graph.add(pairs);
  const auto off = std::ranges::count_if(sample, [&](int view) {
    const Eigen::Vector3d up = ring.scene.pose(view).rotation.col(2);
    return std::ranges::any_of(graph.partners(view), [&](int other) {
      const auto edge = measure_relative_rotation(graph.image(view), graph.image(other), graph.matches(view, other));
      return edge && edge->has_depth && edge->weight() > kSureEdge &&
             std::abs(edge->level_a.row(0).dot(up)) < std::cos(kPi / 4) * up.head<2>().norm();
    });
  });
  return static_cast<double>(off) / static_cast<double>(sample.size());
}

Estimate rotations_estimate(const RotationFit& fit, const ViewGraph& graph) {
  Estimate sphere{fit.scene, {}, {}, "The turns measured between neighbouring images agree on one layout."};
  const std::vector<int>& views = graph.views();
  const auto confidence = [&](int view) { return fit.scene.poses[view] ? fit.scene.evidence[view].confidence : 0; };
  const std::vector<int> doubtful = those_of(fit.scene.posed(), [&](int view) { return confidence(view) < 0.6; });
  const double loose = 1 - static_cast<double>(fit.scene.posed().size() - doubtful.size()) / std::ssize(views);
  sphere.doubts.push_back(
      {missing_risk(loose), "weak_link",
       "Some views, such as {0}, share few features with the rest. Take more photographs between "
       "them and the others, at most 20° apart.",
       best_of(views, std::max<size_t>(1, doubtful.size()), [&](int view) { return -confidence(view); })});
  if (fit.crowding > kMostCrowding || fit.explained < kLeastExplained) {
    sphere.doubts.push_back({kFoldRisk, "look_alike",
                             "Different sides of the object look alike, so the layout may be folded. Put a mark on one "
                             "side, or stand the object on a patterned mat that turns with it."});
  }
  if (std::ssize(views) < kLeastSphereViews) {
    sphere.doubts.push_back(
        {kEvenRisk, "few_views",
         fmt::format("{} views are too few to check on a sphere. Take at least {}.", views.size(), kLeastSphereViews)});
  }
  return sphere;
}

}  // namespace

Estimate start_cameras(ViewGraph& graph, ViewTour& order, const StartOptions& options) {
  ViewGraph& matched = order.guided ? *order.guided : graph;
  const Ring ring = fit_to_ring(matched, order, options.measure_angles);
  Estimate on_ring{ring.scene, order.words, doubts_about(ring, matched),
                   "No other order comes close to explaining the images.",
                   order.on_turntable() || ring.scene.from_turntable};
  if (options.space == Space::kCircle) {
    return on_ring;
  }
  const bool required = options.space == Space::kSphere;
  const bool in_pieces = std::ranges::any_of(
      order.set_aside, [](const ViewGroup& group) { return group.views.size() > 1 && !group.other_colours; });
  // A turntable moves the near surface the same way at nearly every step, even where its order is in doubt.
  const bool one_turn =
      on_ring.on_turntable && ring.closure.laps < kEvenRisk &&
      (on_ring.risk() < kMostRisk || quantile(each_of(ring.links, &OrderLink::motion), 0.15) > kOneWayMotion);
  const double off = one_turn ? share_off_ring(graph, ring) : 1;
  if (!required && !in_pieces && off <= kCrossingShare) {
    return on_ring;
  }
  Doubt off_ring{std::clamp(off, kMostRisk, 0.999), "off_ring",
                 "Some views lie above or below others, but they could not be placed on a sphere. Keep the heights "
                 "within 25° of each other."};
  if (!options.may_leave_ring) {
    on_ring.doubts.push_back(off_ring);
    return on_ring;
  }

  ViewGraph aimed = graph.constrained(graph.views(), {});
  const RotationFit rotations = fit_rotations(aimed, options.search.seed);
  Estimate sphere = rotations_estimate(rotations, graph);
  // A plain round object crosses by chance, and wide steps bend a ring; neither does both. A single path that climbs
  // and sinks has no crossing, but it is sure of itself.
  const std::vector<int> posed = rotations.scene.posed();
  const bool off_circle = posed.size() > 2 && !lies_on_a_circle(rotations.scene, posed) &&
                          (rotations.crossing > kCrossingShare || sphere.risk() < kMostRisk);
  if (off_circle) {
    sphere = fit_to_rows(graph, rotations.scene, options).value_or(std::move(sphere));
    off_ring.risk = std::clamp(rotations.crossing, off_ring.risk, 0.999);
    on_ring.doubts.push_back(off_ring);
  } else {
    sphere.doubts.push_back({0.999, "one_circle",
                             "Few views have neighbours both sideways and upwards, which is what fixes the angles on a "
                             "sphere. If they lie on one circle, run with --space circle."});
  }
  if (posed.size() < 3 || (!required && (!off_circle || on_ring.risk() < sphere.risk()))) {
    if (required) {
      on_ring.doubts.push_back(sphere.doubts.back());
    }
    return on_ring;
  }
  order.steps.chance = static_cast<float>(rotations.chance);
  sphere.words = cap_tracks(build_tracks(aimed, aimed.best_pairs(posed, 4)), graph.size(), options.search.max_words);
  return sphere;
}

}  // namespace vantage
