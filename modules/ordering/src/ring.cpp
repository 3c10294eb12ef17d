#include "vantage/ordering/ring.h"

#include <algorithm>
#include <numeric>

#include "rig_probe.h"
#include "tour_moves.h"
#include "vantage/core/disjoint_sets.h"
#include "vantage/core/parallel.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

constexpr int kProbedPartners = 3;
constexpr int kMostPartners = 72;
constexpr int kCompletionRounds = 4;
constexpr int kLooseLinks = 3;
/// Two views belong together if their step is less than this much wider than the usual link, or this many times as
/// alike as chance.
constexpr float kStrayWidth = 1.6F;
constexpr float kStrayChances = 1.5F;

using Shortlist = std::vector<std::vector<int>>;

Shortlist make_shortlist(std::span<const Sketch> sketches) {
  const Signatures signatures(sketches);
  return parallel_map(static_cast<int>(sketches.size()),
                      [&](int view) { return signatures.nearest(view, kMostPartners); });
}

std::vector<ViewPair> first_pairs(const Shortlist& shortlist, int partners) {
  std::vector<ViewPair> pairs;
  for (int view = 0; view < std::ssize(shortlist); ++view) {
    for (int k = 0; k < std::min<int>(partners, static_cast<int>(shortlist[view].size())); ++k) {
      pairs.push_back(ViewPair::of(view, shortlist[view][k]));
    }
  }
  return pairs;
}

void price_steps(Ring& ring) {
  std::vector<ViewPair> pairs;
  for (const auto& entry : ring.graph.pairs()) {
    pairs.push_back(entry.first);
  }
  const auto sketches = ring.graph.sketches();
  const auto steps = parallel_map(static_cast<int>(pairs.size()), [&](int i) {
    return ring.model.step(sketches[pairs[i].a], sketches[pairs[i].b], ring.graph.pairs().at(pairs[i]));
  });
  ring.costs.setConstant(ring.size(), ring.size(), std::ranges::max(steps, {}, &Step::width).width + 0.01F);
  for (size_t i = 0; i < pairs.size(); ++i) {
    ring.costs(pairs[i].a, pairs[i].b) = steps[i].width - steps[i].forward;
    ring.costs(pairs[i].b, pairs[i].a) = steps[i].width + steps[i].forward;
  }
}

/// The pairs that could overturn the tour: near ones, and every other way to join the ends of its widest links.
std::vector<ViewPair> telling_pairs(const Ring& ring) {
  std::vector<ViewPair> pairs = pairs_along(ring.tour.order, 3, true);
  const std::vector<float> widths = ring.link_widths();
  std::vector<int> places(ring.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](int place) { return -widths[place]; });
  std::vector<int> ends;
  for (const int place : std::span(places).first(kLooseLinks)) {
    for (const int end : {ring.at(place), ring.at(place + 1)}) {
      if (std::ranges::find(ends, end) == ends.end()) {
        ends.push_back(end);
      }
    }
  }
  std::ranges::copy(pairs_along(ends, 2 * kLooseLinks, false), std::back_inserter(pairs));
  return pairs;
}

Ring solve(PairGraph graph, const Shortlist& shortlist, const OrderOptions& options, std::uint64_t seed) {
  graph.add(first_pairs(shortlist, partners_to_match(graph.sketches(), options)));
  StepModel model = fit_step_model(graph, options);
  Ring ring{std::move(graph), std::move(model), {}, {}};
  for (int round = 1;; ++round) {
    price_steps(ring);
    ring.tour = shortest_tour(ring.costs, {.unevenness = options.unevenness, .seed = seed});
    if (ring.graph.add(telling_pairs(ring)).empty() || round == kCompletionRounds) {
      return ring;
    }
  }
}

/// Whether nearly every step moves the near surface the same way, which a shaking camera would hide.
bool moves_one_way(const Ring& ring) { return quantile(ring.link_motions(), 0.15) > 0.1F; }

/// Whether the tour that allows for turned frames bridges a link that the steady one cannot.
bool bridges_more(const Ring& free, const Ring& steady) {
  std::vector<float> free_links = free.link_similarities();
  std::vector<float> steady_links = steady.link_similarities();
  std::ranges::sort(free_links);
  std::ranges::sort(steady_links);
  return !std::ranges::equal(free_links, steady_links, [](float one, float other) { return one < 2 * other; });
}

/// Whether the tour that allows for a moving camera matches better, or is clear without the cues of a steady one.
bool holds_up(const Ring& free, const Ring& steady) {
  constexpr double kClearMargin = 0.4;
  return median(free.link_similarities()) > median(steady.link_similarities()) ||
         std::ranges::min(free.tour.rivals, {}, &Rival::margin).margin > kClearMargin;
}

}  // namespace

std::vector<float> Ring::link_widths() const {
  std::vector<float> widths(size());
  for (int place = 0; place < size(); ++place) {
    widths[place] = step_width(costs, at(place), at(place + 1));
  }
  return widths;
}

std::vector<float> Ring::link_similarities() const {
  std::vector<float> likeness(size());
  for (int place = 0; place < size(); ++place) {
    likeness[place] = graph.similarity(at(place), at(place + 1));
  }
  return likeness;
}

std::vector<float> Ring::link_motions() const {
  std::vector<float> motions(size());
  for (int place = 0; place < size(); ++place) {
    const Motion motion = model.motion(graph.sketches()[at(place)], graph.sketches()[at(place + 1)],
                                       graph.matches(at(place), at(place + 1)));
    motions[place] = (motion.drift + (model.curl_weight < 0 ? -motion.curl : motion.curl)) / 2;
  }
  return motions;
}

Ring order_ring(std::span<const Sketch> sketches, const OrderOptions& options, std::uint64_t seed) {
  const Shortlist shortlist = make_shortlist(sketches);
  PairGraph probe(sketches, {});
  probe.add(first_pairs(shortlist, kProbedPartners));
  const RigGuess guess = guess_rig(probe);
  Ring steady = solve(PairGraph(sketches, {true, guess.drift}), shortlist, options, seed);
  const bool shaken = guess.shaky && !moves_one_way(steady);
  if (!shaken && !guess.some_turned) {
    return steady;
  }
  Ring free = solve(std::move(probe), shortlist, options, seed);
  return bridges_more(free, steady) || (shaken && holds_up(free, steady)) ? std::move(free) : std::move(steady);
}

std::vector<int> find_strays(const Ring& ring) {
  const float limit = median(ring.link_widths()) + kStrayWidth;
  DisjointSets groups(ring.size());
  for (const auto& [pair, matches] : ring.graph.pairs()) {
    if (step_width(ring.costs, pair.a, pair.b) < limit ||
        ring.graph.similarity(pair.a, pair.b) > kStrayChances * ring.model.chance) {
      groups.join(pair.a, pair.b);
    }
  }
  std::vector<int> sizes(ring.size());
  for (int view = 0; view < ring.size(); ++view) {
    ++sizes[groups.root(view)];
  }
  const int largest = std::ranges::max(sizes);
  std::vector<int> strays;
  for (int view = 0; view < ring.size(); ++view) {
    if (6 * sizes[groups.root(view)] < largest) {
      strays.push_back(view);
    }
  }
  return strays;
}

}  // namespace vantage
