#include "vantage/viewpoints/sphere/recognition.h"

#include <functional>

#include "relative_rotation.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/viewpoints/sphere/locator.h"

namespace vantage {
namespace {

/// Enough to tell a share of crossing views near 0, as on a ring, from one near 1, in about a millisecond.
constexpr int kProbedViews = 16;
constexpr double kMuchCrossing = 0.5;

/// From the graph's matches if it has them.
std::vector<RelativeRotation> edges_from(const PairGraph& graph, int view, std::span<const int> partners) {
  std::vector<RelativeRotation> edges;
  for (const int other : partners) {
    const ImageFeatures& a = graph.images()[view];
    const ImageFeatures& b = graph.images()[other];
    const bool known = graph.pairs().contains(ViewPair::of(view, other));
    if (const auto edge =
            measure_relative_rotation(a, b, known ? graph.matches(view, other) : match_views(a, b, {}), kUsualChance)) {
      edges.push_back(*edge);
    }
  }
  return edges;
}

/// The share of a few views whose edges to their `partners` cross.
double probe_crossing(const PairGraph& graph, const std::function<std::vector<int>(int)>& partners) {
  const int probed = std::min(kProbedViews, graph.views());
  const auto crossed = parallel_map(probed, [&](int k) {
    const int view = k * graph.views() / probed;
    return axes_cross(0, edges_from(graph, view, partners(view))) ? 1 : 0;
  });
  return static_cast<double>(std::ranges::count(crossed, 1)) / probed;
}

/// The views that have been matched with one, most alike first.
std::vector<int> matched_with(const PairGraph& graph, int view) {
  std::vector<std::pair<float, int>> likeness;
  for (int other = 0; other < graph.views(); ++other) {
    if (const float value = graph.similarity(view, other); value > 0) {
      likeness.emplace_back(-value, other);
    }
  }
  std::ranges::sort(likeness);
  return each_of(likeness, [](const auto& entry) { return entry.second; });
}

/// Probes each view with its neighbours on the tour and the likeliest views from other parts of it. Unless `afresh`,
/// these are among the ones that it has been matched with.
double crossing_off_tour(const Ring& ring, bool afresh) {
  constexpr size_t kOffTour = 2;
  const auto images = ring.graph.images();
  const auto signatures = afresh ? std::optional(Signatures(images)) : std::nullopt;
  const std::vector<int> places = places_in(ring.tour.order, ring.size());
  const PairGraph unmatched(images, {});
  return probe_crossing(afresh ? unmatched : ring.graph, [&](int view) {
    std::vector<int> partners =
        signatures ? signatures->nearest(images[view], ring.size()) : matched_with(ring.graph, view);
    std::erase_if(partners, [&](int other) {
      const int apart = std::abs(places[other] - places[view]);
      return std::min(apart, ring.size() - apart) <= 1 + ring.size() / 10;
    });
    partners.resize(std::min(partners.size(), kOffTour));
    if (!partners.empty()) {
      const int step = 1 + ring.size() / 100;
      partners.insert(partners.end(), {ring.at(places[view] - step), ring.at(places[view] + step)});
    }
    return partners;
  });
}

/// A fixed camera that climbs sees the near surface sink. Unlike an edge's axis, that is plain to see on a
/// smooth object.
bool keeps_its_height(const Ring& ring) {
  constexpr float kMostSinking = 0.004F;  // Crop units per step: half a pixel at working size.
  const auto images = ring.graph.images();
  std::vector<float> sinkings(ring.size());
  for (int place = 0; place < ring.size(); ++place) {
    const std::vector<Match> matches = ring.graph.matches(ring.at(place), ring.at(place + 1));
    const Point motion = mean_motion(images[ring.at(place)], images[ring.at(place + 1)], matches);
    sinkings[place] = std::abs((motion * std::conj(ring.graph.camera_motion().drift)).imag());
  }
  // Small steps climb little, so the bound shrinks with them from what it is at 36 views.
  return ring.graph.camera_motion().fixed &&
         quantile(sinkings, 0.75) < kMostSinking * std::min(1.0F, 36 / static_cast<float>(ring.size()));
}

/// A circle bends equally everywhere, but a walk that climbs and sinks bends one way and then the other.
bool bends_unevenly(const Ring& ring) {
  constexpr double kWidestSpread = to_radians(15);  // Between quartiles; noise on a ring stays under it.
  constexpr double kSureWeight = 3;                 // That of one sure neighbour.
  const int step = 1 + ring.size() / 30;
  std::vector<double> bends;
  for (int k = 0; k < kProbedViews; ++k) {
    const int place = k * ring.size() / kProbedViews;
    const auto edges = edges_from(ring.graph, ring.at(place), std::array{ring.at(place - step), ring.at(place + step)});
    if (std::ranges::count_if(edges, [](const RelativeRotation& edge) { return edge.weight() > kSureWeight; }) == 2) {
      const Eigen::Matrix3d between = edges[1].level_a * edges[0].level_a.transpose();
      bends.push_back(std::atan(between(1, 0) / between(0, 0)));
    }
  }
  return bends.size() >= kProbedViews / 2 && quantile(bends, 0.75) - quantile(bends, 0.25) > kWidestSpread;
}

/// The links that are far wider than the usual one.
std::ptrdiff_t count_jumps(const Ring& ring) {
  constexpr float kJumpWidth = 0.6F;  // In the units of a step's cost: about half the matches.
  const std::vector<float> widths = ring.link_widths();
  const float jump = median(widths) + kJumpWidth;
  return std::ranges::count_if(widths, [&](float width) { return width > jump; });
}

}  // namespace

bool is_plainly_sphere(std::span<const ImageFeatures> images) {
  constexpr size_t kLeastWorthProbing = 100;  // Fewer views are ordered as a ring about as quickly.
  constexpr size_t kMostSampled = 120;
  constexpr int kPartners = 6;
  if (images.size() < kLeastWorthProbing) {
    return false;
  }
  std::vector<ImageFeatures> sample(std::min(images.size(), kMostSampled));
  for (size_t k = 0; k < sample.size(); ++k) {
    sample[k] = images[k * images.size() / sample.size()];
  }
  const auto shortlist = Signatures(sample).nearest(kPartners);
  return probe_crossing(PairGraph(sample, {}), [&](int view) { return shortlist[view]; }) > kMuchCrossing;
}

bool is_broken(const Ring& ring) {
  const bool faint = median(ring.link_similarities()) < kSureSimilarity;
  return !ring.graph.camera_motion().fixed || ((count_jumps(ring) >= 2 || faint) && !moves_one_way(ring));
}

bool leaves_its_circle(const Ring& ring) {
  constexpr int kFewViews = 48;
  // A tour through several rings jumps at least twice. A spiral jumps once, and if its views are few, the ring has
  // matched its laps already.
  const bool afresh = count_jumps(ring) >= (ring.size() > kFewViews ? 1 : 2);
  const bool climbs = !keeps_its_height(ring) && bends_unevenly(ring);
  return climbs || crossing_off_tour(ring, afresh) > kMuchCrossing;
}

}  // namespace vantage
