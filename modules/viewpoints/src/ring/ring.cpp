#include "vantage/viewpoints/ring/ring.h"

#include <algorithm>

#include "camera_probe.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/viewpoints/ring/insertion.h"
#include "vantage/visibility/order/arc_search.h"

namespace vantage {
namespace {

constexpr int kMostPartners = 72;
/// Words are clustered from the matches of each view with this many of its best partners.
constexpr int kVocabularyPartners = 6;
constexpr int kCompletionRounds = 4;
/// Restarts of the search in its first round, and in those that start from a good order.
constexpr int kFirstKicks = 100;
constexpr int kLaterKicks = 40;
/// Between rounds, views within this many places are matched, and so are the ends of this many of the widest links.
constexpr int kTourReach = 3;
constexpr int kLooseLinks = 3;
/// Past this many views, a sample of the second size is ordered first.
constexpr size_t kManyViews = 480;
constexpr size_t kSampledViews = 240;
/// A moving camera's ring needs no second opinion if its links are this alike, and every rival costs this much more.
constexpr float kAmpleSimilarity = 0.2F;
constexpr double kClearMargin = 0.8;
/// A ring moves one way if all but this share of its links show at least this much of a mean step.
constexpr double kStalledLinks = 0.15;
constexpr float kLeastForwardMotion = 0.1F;
/// Over a full turn the picture turns by the sine of the elevation. Past this sine there is too little parallax to tell
/// that from roll. A step that turns it by more than this many radians is a camera held another way.
constexpr double kOverheadSine = 0.9;
constexpr double kWidestCurl = to_radians(50);
/// How clearly a textured object is seen to turn.
constexpr float kUsualMotion = 0.5F;

using Shortlist = std::vector<std::vector<int>>;

/// Gives every matched pair its cost, and returns the spacings.
StepCosts price_steps(Ring& ring, const Eigen::MatrixXf& shared) {
  std::vector<std::pair<const ViewPair, StepCues>*> fresh;
  for (const auto& entry : ring.graph.pairs()) {
    if (const auto [cues, is_new] = ring.cues.try_emplace(entry.first); is_new) {
      fresh.push_back(&*cues);
    }
  }
  const auto images = ring.graph.images();
  parallel_for(static_cast<int>(fresh.size()), [&](int i) {
    auto& [pair, cues] = *fresh[i];
    cues = ring.model.cues(images[pair.a], images[pair.b], ring.graph.pairs().at(pair));
  });
  std::vector<Step> steps;
  for (const auto& [pair, cues] : ring.cues) {
    steps.push_back(ring.model.step(cues, shared(pair.a, pair.b)));
  }
  const Step widest = std::ranges::max(steps, {}, &Step::width);
  ring.costs.setConstant(ring.size(), ring.size(), widest.width + 0.01F);
  StepCosts spacings = StepCosts::Constant(ring.size(), ring.size(), widest.spacing);
  for (auto step = steps.begin(); const auto& [pair, cues] : ring.cues) {
    ring.costs(pair.a, pair.b) = step->width - step->forward;
    ring.costs(pair.b, pair.a) = step->width + step->forward;
    spacings(pair.a, pair.b) = spacings(pair.b, pair.a) = step++->spacing;
  }
  spacings *= static_cast<float>(ring.model.weights.unevenness);
  return spacings;
}

/// The pairs that could overturn the tour: near ones, and every other way to join the ends of its widest links.
std::vector<ViewPair> telling_pairs(const Ring& ring) {
  std::vector<ViewPair> pairs = pairs_along(ring.tour.order, kTourReach, true);
  const std::vector<float> widths = ring.link_widths();
  std::vector<int> places = all_indices(static_cast<int>(ring.size()));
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

/// Where the search begins.
struct Leads {
  Shortlist shortlist;
  Order rough_order;  ///< Empty unless the views are many.
};

/// Among thousands of close views local search would settle for several laps. So a sample is ordered first, and every
/// view is put roughly in its place by that.
Order rough_order(std::span<const ImageFeatures> images, const RingOptions& options) {
  std::vector<ImageFeatures> sample;
  for (size_t k = 0; k < kSampledViews; ++k) {
    sample.push_back(images[k * images.size() / kSampledViews]);
  }
  const Ring ring = order_ring(probe_views(sample), options);
  std::vector<ImageFeatures> in_order;
  for (const int view : ring.tour.order) {
    in_order.push_back(sample[view]);
  }
  const Inserter inserter(in_order, ring.model, true, 2);
  const auto positions = parallel_map(static_cast<int>(images.size()), [&](int view) {
    const Insertion insertion = inserter.insert(inserter.compare(images[view]));
    return insertion.after + insertion.share;
  });
  Order order = all_indices(static_cast<int>(images.size()));
  std::ranges::stable_sort(order, {}, [&](int view) { return positions[view]; });
  return order;
}

/// Keypoints hardly change between very close views, but the outline still tells which are closest.
std::vector<ViewPair> closest_outlines(std::span<const ImageFeatures> images, const Order& rough) {
  constexpr int kClosest = 4;
  const int count = static_cast<int>(rough.size());
  const int window = std::max(kClosest, 3 * count / static_cast<int>(kSampledViews));
  Shortlist closest(count);
  parallel_for(count, [&](int place) {
    std::vector<std::pair<float, int>> others;
    for (int offset = 1; offset <= window; ++offset) {
      for (const int other : {rough[(place + offset) % count], rough[(place + count - offset) % count]}) {
        others.emplace_back((images[rough[place]].edges - images[other].edges).squaredNorm(), other);
      }
    }
    std::ranges::partial_sort(others, others.begin() + kClosest);
    for (const auto& other : std::span(others).first(kClosest)) {
      closest[rough[place]].push_back(other.second);
    }
  });
  return pairs_with(closest, kClosest);
}

std::vector<ViewPair> consecutive_frames(std::span<const ImageFeatures> images) {
  std::vector<int> frames = all_indices(static_cast<int>(images.size()));
  std::erase_if(frames, [&](int view) { return !images[view].frame; });
  std::ranges::sort(frames, {}, [&](int view) { return *images[view].frame; });
  return pairs_along(frames, 1, false);
}

void match_likely_pairs(PairGraph& graph, const Leads& leads, const OrderOptions& options) {
  const bool rough = !leads.rough_order.empty();
  graph.add(pairs_with(leads.shortlist, rough ? kProbedPartners : partners_to_match(graph.images(), options)));
  graph.add(consecutive_frames(graph.images()));
  graph.add(pairs_along(leads.rough_order, 1, true));
  graph.add(closest_outlines(graph.images(), leads.rough_order));
}

/// Walking a ring crosses the two ends of every word's arc, so the order that loses the fewest words from step to step
/// breaks the fewest arcs. Between rounds, the pairs that could overturn the order get their priors measured.
void search_order(Ring& ring, const Order& start, std::uint64_t seed) {
  const Eigen::MatrixXf shared = shared_words(ring.graph.images(), ring.words.subwords);
  const Sightings matrix = sightings_of(ring.words.detected, ring.words.vocabulary.size());
  ring.search_errors = {arc_error(matrix, all_indices(ring.size()), kMissPrice)};
  ring.tour.order = start;
  for (int round = 1;; ++round) {
    const StepCosts spacings = price_steps(ring, shared);
    ring.tour = shortest_tour(ring.costs, {&spacings, round == 1 ? kFirstKicks : kLaterKicks, seed}, ring.tour.order);
    ring.search_errors.push_back(arc_error(matrix, ring.tour.order, kMissPrice));
    if (round == kCompletionRounds || ring.graph.add(telling_pairs(ring)).empty()) {
      return;
    }
  }
}

/// Matches, vocabulary, visibility matrix and search, for the way of holding the camera that `graph` assumes.
Ring solve(PairGraph graph, const Leads& leads, const RingOptions& options) {
  match_likely_pairs(graph, leads, options.order);
  Words words =
      track_words(graph, pairs_with(graph.best_partners(kVocabularyPartners), kVocabularyPartners), options.max_words);
  StepModel priors = fit_step_model(graph, options.order);
  Ring ring{std::move(graph), std::move(words), std::move(priors)};
  search_order(ring, leads.rough_order, options.seed);
  return ring;
}

/// Whether the tour that allows for turned frames bridges a link that the fixed one cannot.
bool bridges_more(const Ring& moving, const Ring& fixed) {
  std::vector<float> moving_links = moving.link_similarities();
  std::vector<float> fixed_links = fixed.link_similarities();
  std::ranges::sort(moving_links);
  std::ranges::sort(fixed_links);
  return !std::ranges::equal(moving_links, fixed_links, [](float one, float other) { return one < 2 * other; });
}

bool has_no_rival(const Ring& ring) {
  return std::ranges::min(ring.tour.rivals, {}, &Rival::margin).margin > kClearMargin;
}

/// From overhead a turntable only turns the picture, which a moving camera's model would take for its own roll.
bool is_seen_from_overhead(const Ring& ring) {
  double turned = 0;
  for (int place = 0; place < ring.size(); ++place) {
    const int a = ring.at(place);
    const int b = ring.at(place + 1);
    const auto images = ring.graph.images();
    const double roll = std::arg(fit_alignment(images[a], images[b], ring.graph.matches(a, b)).spin);
    turned += std::abs(roll) < kWidestCurl ? roll : 0;
  }
  return std::abs(turned) > kOverheadSine * kTurn;
}

/// For pictures that shift or turn: a moving camera does that, but so do wide steps and a box seen from above.
Ring solve_either_way(PairGraph probe, const CameraGuess& guess, const Leads& leads, const RingOptions& options) {
  Ring moving = solve(std::move(probe), leads, options);
  const float likeness = median(moving.link_similarities());
  if (is_seen_from_overhead(moving)) {
    return solve(PairGraph(moving.graph.images(), {.fixed = true}), leads, options);
  }
  if (has_no_rival(moving) && likeness > kAmpleSimilarity) {
    return moving;
  }
  Ring fixed = solve(PairGraph(moving.graph.images(), {true, guess.drift}), leads, options);
  const bool shaken =
      guess.shaky && !moves_one_way(fixed) && (has_no_rival(moving) || likeness > median(fixed.link_similarities()));
  // From straight above, all views look alike to a moving camera, and only the fixed one's order shows the turn.
  return (shaken || bridges_more(moving, fixed)) && !is_seen_from_overhead(fixed) ? std::move(moving)
                                                                                  : std::move(fixed);
}

}  // namespace

StepCues Ring::cues_of(int from, int to) const {
  const auto found = cues.find(ViewPair::of(from, to));
  if (found == cues.end() || from > to) {
    return model.cues(graph.images()[from], graph.images()[to],
                      found == cues.end() ? match_views(graph.images()[from], graph.images()[to], graph.camera_motion())
                                          : graph.matches(from, to));
  }
  return found->second;
}

std::vector<float> Ring::link_widths() const {
  std::vector<float> widths(size());
  for (int place = 0; place < size(); ++place) {
    widths[place] = width(at(place), at(place + 1));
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
  std::vector<float> motions(size(), kUsualMotion);
  for (int place = 0; graph.camera_motion().fixed && place < size(); ++place) {
    const StepCues link = cues_of(at(place), at(place + 1));
    motions[place] = (std::tanh(link.drift / model.turn) +
                      std::tanh((model.weights.curl_weight < 0 ? -link.curl : link.curl) / model.turn)) /
                     2;
  }
  return motions;
}

bool moves_one_way(const Ring& ring) { return quantile(ring.link_motions(), kStalledLinks) > kLeastForwardMotion; }

Probe probe_views(std::span<const ImageFeatures> images) {
  Probe probe{Signatures(images).nearest(kMostPartners), PairGraph(images, {})};
  probe.graph.add(pairs_with(probe.shortlist, kProbedPartners));
  return probe;
}

Ring order_ring(Probe probe, const RingOptions& options) {
  const auto images = probe.graph.images();
  const Leads leads{std::move(probe.shortlist), images.size() > kManyViews ? rough_order(images, options) : Order()};
  const CameraGuess guess = guess_camera(probe.graph);
  if (guess.shaky || guess.some_turned) {
    return solve_either_way(std::move(probe.graph), guess, leads, options);
  }
  return solve(PairGraph(images, {true, guess.drift}), leads, options);
}

}  // namespace vantage
