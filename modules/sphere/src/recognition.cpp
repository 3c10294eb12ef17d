#include "vantage/sphere/recognition.h"

#include <functional>

#include "turn.h"
#include "vantage/core/parallel.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

constexpr int kProbedViews = 16;

/// The share of a few views whose turns to their `partners` cross.
double probe_crossing(std::span<const Sketch> sketches, const std::function<std::vector<int>(int)>& partners) {
  constexpr double kUsualChance = 0.012;
  const int probed = std::min(kProbedViews, static_cast<int>(sketches.size()));
  const auto crossed = parallel_map(probed, [&](int k) {
    const int view = k * static_cast<int>(sketches.size()) / probed;
    std::vector<Turn> turns;
    for (const int other : partners(view)) {
      const std::vector<Match> matches = match_views(sketches[view], sketches[other], {});
      if (const auto turn = measure_turn(sketches[view], sketches[other], matches, kUsualChance)) {
        turns.push_back(*turn);
      }
    }
    return turns_cross(0, turns) ? 1 : 0;
  });
  return static_cast<double>(std::ranges::count(crossed, 1)) / probed;
}

/// Probes each view with its neighbours on the tour, and with the likeliest views from other parts of it.
double crossing_off_tour(const Ring& ring) {
  constexpr size_t kPartners = 4;
  const auto sketches = ring.graph.sketches();
  const Signatures signatures(sketches);
  const auto place_of = [&](int view) {
    return static_cast<int>(std::ranges::find(ring.tour.order, view) - ring.tour.order.begin());
  };
  return probe_crossing(sketches, [&](int view) {
    const int place = place_of(view);
    const int step = 1 + ring.size() / 100;
    std::vector<int> partners{ring.at(place - step), ring.at(place + step)};
    for (const int other : signatures.nearest(sketches[view], ring.size())) {
      const int apart = std::abs(place_of(other) - place);
      if (std::min(apart, ring.size() - apart) > 1 + ring.size() / 10) {
        partners.push_back(other);
      }
      if (partners.size() == kPartners) {
        break;
      }
    }
    return partners;
  });
}

}  // namespace

bool is_plainly_sphere(std::span<const Sketch> sketches) {
  constexpr size_t kLeastWorthProbing = 100;
  constexpr size_t kMostSampled = 120;
  constexpr int kPartners = 6;
  if (sketches.size() < kLeastWorthProbing) {
    return false;
  }
  std::vector<Sketch> sample(std::min(sketches.size(), kMostSampled));
  for (size_t k = 0; k < sample.size(); ++k) {
    sample[k] = sketches[k * sketches.size() / sample.size()];
  }
  const auto shortlist = Signatures(sample).nearest(kPartners);
  return probe_crossing(sample, [&](int view) { return shortlist[view]; }) > 0.6;
}

bool may_be_sphere(const Ring& ring, bool measured_and_reliable) {
  // A tour through several rings jumps between them at least twice, whereas an open arc has one gap.
  constexpr float kJumpWidth = 0.6F;
  constexpr double kSomeCrossing = 0.15;
  const std::vector<float> widths = ring.link_widths();
  const float jump = median(widths) + kJumpWidth;
  const bool jumps = std::ranges::count_if(widths, [&](float width) { return width > jump; }) >= 2;
  if (measured_and_reliable && !jumps) {
    return false;
  }
  // Wide steps and a moving background can hide all crossing until the object is seen close up.
  const bool wanders = !ring.graph.rig().steady || (jumps && !moves_one_way(ring));
  return (wanders && !measured_and_reliable) || crossing_off_tour(ring) > kSomeCrossing;
}

}  // namespace vantage
