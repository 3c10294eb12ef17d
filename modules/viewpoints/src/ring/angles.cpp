#include "vantage/viewpoints/ring/angles.h"

#include <algorithm>
#include <numeric>

#include "vantage/cameras/ring_bundle.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Closer views add little to a measurement, so only some get a camera: about one per this step, within these counts.
constexpr double kKeyStep = to_radians(6);
constexpr size_t kFewKeys = 18;
constexpr size_t kMostKeys = 48;

// The rest was fitted to the true steps between COIL views.

/// Before a fixed camera a step is about this size, times these powers of how far the keypoints' matches have faded,
/// and of the distance between the outlines and the share of blocks found again, each against that of far views.
constexpr double kGuessScale = to_radians(18.1);
constexpr double kFadingPower = 0.5;
constexpr double kOutlinePower = 0.62;
constexpr double kAgreementPower = -0.45;
/// Far views are a third of the ring apart, and this many such pairs are compared.
constexpr int kFarPairs = 16;
/// With this much summed quality of matches behind it, a measurement counts as much as the guess.
constexpr double kEvenSupport = 2.5;
/// A step that few matches span is wider than it looks, by this factor.
constexpr double kUnsupportedFactor = 1.1;
/// A fit that has stalled gives less than this share of the guess.
constexpr double kStalledShare = 0.25;
/// A step's deviation falls from the first share to the second, halfway at this support.
constexpr double kWorstDeviation = 0.45;
constexpr double kBestDeviation = 0.04;
constexpr double kHalfwaySupport = 9;
/// Those deviations hold where the surface is seen to turn only this faintly. The clearer it turns, the better a step
/// is measured: the deviation's logarithm falls at this rate.
constexpr double kFaintMotion = 0.15;
constexpr double kMotionSway = 2.5;
/// The angles count as measured if the steps' mean deviation is below this.
constexpr double kMeasuredDeviation = 0.3;
/// The odds that the widest link is a step and not a gap, if the next widest equals it, and how fast their logarithm
/// falls per unit of cost by which it stands out.
constexpr double kStepOdds = 12;
constexpr double kOddsDecay = 2.5;
/// From this probability on, appearance alone decides that a turn closes.
constexpr double kSurelyClosed = 0.9;

/// Guesses steps from appearance.
class StepGuesser {
 public:
  explicit StepGuesser(Ring& ring) : ring_(ring) {
    const std::vector<StepCues> far = parallel_map(kFarPairs, [&](int k) {
      const int place = k * ring.size() / kFarPairs;
      return ring.cues_of(ring.at(place), ring.at(place + ring.size() / 3));
    });
    far_outline_ = median(each_of(far, &StepCues::outline));
    far_agreement_ = median(each_of(far, &StepCues::agreement));
  }

  [[nodiscard]] double step(int from, int to) const {
    if (!ring_.graph.camera_motion().fixed) {
      return angle_from_similarity(ring_.graph.similarity(from, to));
    }
    const StepCues cues = ring_.cues_of(std::min(from, to), std::max(from, to));
    const double fading = 0.04 - std::log(cues.similarity + 0.01);
    return kGuessScale * std::pow(fading, kFadingPower) *
           std::exp(kOutlinePower * (cues.outline - far_outline_) +
                    kAgreementPower * (cues.agreement - far_agreement_));
  }

  [[nodiscard]] Chain chain(std::vector<int> views, bool closed) const {
    ring_.graph.add(pairs_along(views, 1, true));
    Chain chain{std::move(views), {}};
    for (size_t place = 1; place < chain.views.size() + (closed ? 1 : 0); ++place) {
      chain.steps.push_back(step(chain.views[place - 1], chain.views[place % chain.views.size()]));
    }
    return chain;
  }

 private:
  Ring& ring_;
  float far_outline_ = 0;
  float far_agreement_ = 0;
};

/// Few enough views of a chain that each step between them is worth measuring.
struct KeyViews {
  std::vector<int> places;  ///< In the whole chain, and last that of its end.
  Chain chain;
};

/// Drops the views between the shortest steps, so that a wide step is never made wider.
KeyViews key_views(const StepGuesser& guesser, const Chain& chain) {
  std::vector<int> places = all_indices(static_cast<int>(chain.steps.size()) + 1);
  std::vector<double> angles{0};
  std::partial_sum(chain.steps.begin(), chain.steps.end(), std::back_inserter(angles));
  for (size_t keys = std::min(kMostKeys, chain.views.size());; keys = keys * 2 / 3) {
    while (places.size() > keys + (chain.closed() ? 1 : 0)) {
      places.erase(places.begin() +
                   std::ranges::min(std::views::iota(1, static_cast<int>(places.size()) - 1), {},
                                    [&](int key) { return angles[places[key + 1]] - angles[places[key - 1]]; }));
    }
    Chain key_chain = guesser.chain(pick(chain.views, std::span(places).first(keys)), chain.closed());
    if (keys <= kFewKeys || median(key_chain.steps) > kKeyStep) {
      return {std::move(places), std::move(key_chain)};
    }
  }
}

/// The fit is precise where many matches span a step. Where few do it falls short, and appearance must help.
StepEstimate combine(double guess, double measured, double support) {
  const double trust = support * support / (support * support + kEvenSupport * kEvenSupport);
  const double radians = std::pow(std::max(measured, kStalledShare * guess), trust) * std::pow(guess, 1 - trust);
  return {radians, kBestDeviation + kWorstDeviation / (1 + std::pow(support / kHalfwaySupport, 3))};
}

double sum_of(std::span<const double> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

/// Shares each step between key views out among the steps that it spans, as their guesses suggest.
std::vector<StepEstimate> step_estimates(const Chain& chain, const KeyViews& keys, const ChainFit& fit) {
  std::vector<StepEstimate> steps;
  for (int key = 0; key < std::ssize(keys.chain.steps); ++key) {
    const StepEstimate whole =
        combine((chain.closed() ? 1 : kUnsupportedFactor) * keys.chain.steps[key], fit.steps[key], fit.supports[key]);
    const std::span parts(chain.steps.begin() + keys.places[key], chain.steps.begin() + keys.places[key + 1]);
    const double guessed = sum_of(parts);
    for (const double part : parts) {
      steps.push_back({whole.radians * part / guessed, whole.deviation});
    }
  }
  return steps;
}

std::vector<double> rolls_from_usual(std::vector<double> rolls, bool fixed_camera) {
  const double middle = median(rolls);
  const double usual = fixed_camera ? middle : kPi / 2 * std::round(middle / (kPi / 2));
  for (double& roll : rolls) {
    roll = wrap_signed(roll - usual);
  }
  return rolls;
}

struct MeasuredChain {
  ChainFit fit;  ///< Of the key views.
  std::vector<StepEstimate> steps;
  std::vector<double> rolls;
};

/// `gap`, if given, is the size that a closed chain's last step is believed to have. Without `measure` the steps are
/// only guessed.
MeasuredChain measure_chain(const StepGuesser& guesser, PairGraph& graph, const Chain& chain, std::optional<double> gap,
                            bool measure) {
  KeyViews key = key_views(guesser, chain);
  Chain& keys = key.chain;
  if (chain.closed()) {
    const double last = keys.steps.back() + (gap ? *gap - chain.steps.back() : 0);
    const double scale = gap ? (kTurn - last) / (sum_of(keys.steps) - keys.steps.back()) : kTurn / sum_of(keys.steps);
    for (double& step : keys.steps) {
      step *= scale;
    }
    keys.steps.back() = gap ? last : keys.steps.back();
  }
  const std::vector<double> zeros(keys.views.size());
  ChainFit fit = measure ? fit_chain(graph, keys) : ChainFit{keys.steps, zeros, zeros};
  std::vector<StepEstimate> steps = step_estimates(chain, key, fit);
  std::vector<double> rolls(chain.views.size());
  for (size_t i = 0; i < fit.rolls.size(); ++i) {
    std::fill(rolls.begin() + key.places[i], rolls.end(), fit.rolls[i]);
  }
  return {std::move(fit), std::move(steps), std::move(rolls)};
}

double mean_deviation(std::span<const StepEstimate> steps) {
  double sum = 0;
  for (const StepEstimate& step : steps) {
    sum += step.deviation;
  }
  return sum / static_cast<double>(steps.size());
}

}  // namespace

RingAngles ring_angles(Ring& ring, bool measure) {
  std::vector<float> widths = ring.link_widths();
  const int cut = static_cast<int>(std::ranges::max_element(widths) - widths.begin());
  std::ranges::sort(widths, std::greater());
  RingAngles angles;
  for (int place = 1; place <= ring.size(); ++place) {
    angles.order.push_back(ring.at(cut + place));
  }

  // Appearance alone mostly shows that a turn closes, which spares measuring it twice.
  const StepGuesser guesser(ring);
  Chain chain = guesser.chain(angles.order, false);
  const double closing_guess = guesser.step(angles.order.back(), angles.order.front());
  const double odds = kStepOdds * std::exp(-kOddsDecay * (widths[0] - widths[1]));
  std::vector<StepEstimate> guesses;
  for (const double step : chain.steps) {
    guesses.push_back({step, kWorstDeviation});
  }
  angles.closure = weigh_closure(guesses, closing_guess, odds);
  std::optional<double> gap;
  MeasuredChain measured;
  if (angles.closure.probability < kSurelyClosed) {
    measured = measure_chain(guesser, ring.graph, chain, {}, measure);
    angles.closure = weigh_closure(measured.steps, closing_guess, odds);
    gap = angles.closure.gap;
  }
  if (angles.closure.closed()) {
    chain.steps.push_back(closing_guess);
    measured = measure_chain(guesser, ring.graph, chain, gap, measure);
  }
  auto& [fit, steps, rolls] = measured;
  const bool fixed_camera = ring.graph.camera_motion().fixed;
  angles.rolls = rolls_from_usual(std::move(rolls), fixed_camera);
  angles.deviation = mean_deviation(steps);
  angles.measured = angles.deviation < kMeasuredDeviation;
  angles.turntable = angles.measured ? fit.turntable : std::nullopt;

  const std::vector<float> motions = ring.link_motions();
  for (int place = 0; measure && place < std::ssize(steps); ++place) {
    steps[place].deviation *= std::exp(kMotionSway * (kFaintMotion - motions[(cut + 1 + place) % ring.size()]));
  }

  // A fixed camera's tour already runs the way that the near surface moves.
  if (fit.backwards && !fixed_camera) {
    std::ranges::reverse(angles.order);
    std::ranges::reverse(angles.rolls);
    std::reverse(steps.begin(), steps.begin() + (ring.size() - 1));
    if (angles.turntable) {
      angles.turntable->elevation *= -1;
      angles.turntable->roll += kPi;
    }
  }
  angles.traverse = adjust_traverse(steps, angles.closure.closed());
  return angles;
}

}  // namespace vantage
