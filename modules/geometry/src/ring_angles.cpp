#include "vantage/geometry/ring_angles.h"

#include <fmt/core.h>

#include <numeric>

#include "ring_bundle.h"
#include "vantage/core/angles.h"
#include "vantage/core/log.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Closer views add little to a measurement: only one per this many degrees gets a camera.
constexpr double kKeyStep = to_radians(7);
/// A link that is this much wider than the usual one may be the gap of an open arc.
constexpr float kBreakWidth = 1;
/// With less motion than this, the keypoints are highlights and outlines that do not turn with the object.
constexpr float kLeastMotion = 0.18F;
/// A full turn may lack this much, or this many mean steps, and still be closed.
constexpr double kWidestGap = to_radians(75);
constexpr double kWidestGapInSteps = 3.5;
/// A view repeats the one before if it is this alike, and nearer than this angle and this share of the mean step.
constexpr float kRepeatSimilarity = 0.5F;
constexpr double kRepeatStep = to_radians(1);
constexpr double kRepeatShare = 0.15;

double sum_of(std::span<const double> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

void scale_to(std::span<double> values, double total) {
  const double factor = total / sum_of(values);
  for (double& value : values) {
    value *= factor;
  }
}

/// The tour, cut open after `last`. A textured surface loses its keypoints by a factor e every 8 degrees or so.
Chain guessed_chain(const Ring& ring, int last) {
  Chain chain;
  const std::vector<float> likeness = ring.link_similarities();
  for (int place = last + 1; place <= last + ring.size(); ++place) {
    chain.views.push_back(ring.at(place));
    chain.steps.push_back(-to_radians(8) * std::log(std::clamp<double>(likeness[place % ring.size()], 0.01, 0.999)));
  }
  return chain;
}

/// Measures a chain through its key views, and shares each measured step out as the guesses suggest.
ChainFit measure_chain(PairGraph& graph, const Chain& chain) {
  const int count = static_cast<int>(chain.views.size());
  const int wanted = std::clamp(static_cast<int>(sum_of(chain.steps) / kKeyStep), 12, 48);
  const int keys = count < wanted * 5 / 4 + 1 ? count : wanted;
  const int links = chain.closed() ? keys : keys - 1;
  const auto place_of = [&](int key) { return key * static_cast<int>(chain.steps.size()) / links; };
  ChainFit fit{.steps = chain.steps, .rolls = std::vector<double>(count)};
  const auto steps_after = [&](int key) {
    return std::span(fit.steps).subspan(place_of(key), place_of(key + 1) - place_of(key));
  };

  Chain key_chain;
  for (int key = 0; key < keys; ++key) {
    key_chain.views.push_back(chain.views[place_of(key)]);
    if (key < links) {
      key_chain.steps.push_back(sum_of(steps_after(key)));
    }
  }
  const ChainFit key_fit = fit_chain(graph, key_chain);
  fit.backwards = key_fit.backwards;
  fit.inlier_share = key_fit.inlier_share;
  for (int key = 0; key < keys; ++key) {
    std::fill(fit.rolls.begin() + place_of(key), fit.rolls.end(), key_fit.rolls[key]);
    if (key < links) {
      scale_to(steps_after(key), key_fit.steps[key]);
    }
  }
  return fit;
}

/// Highlights and outlines stay put while a plain object turns, and then the fit stalls or runs backwards.
bool is_credible(const ChainFit& fit, const Chain& guess) {
  const double scale = sum_of(fit.steps) / sum_of(guess.steps);
  int stalled = 0;
  for (size_t place = 0; place < fit.steps.size(); ++place) {
    stalled += fit.steps[place] < scale / 4 * guess.steps[place] - kRepeatStep ? 1 : 0;
  }
  log_debug(fmt::format("angles: closed {}, {:.0f} degrees (guess {:.0f}), inliers {:.2f}, stalled {}", guess.closed(),
                        to_degrees(sum_of(fit.steps)), to_degrees(sum_of(guess.steps)), fit.inlier_share, stalled));
  return scale > 0.1 && fit.inlier_share > 0.5 && stalled <= std::ssize(fit.steps) / 10;
}

RingAngles lay_out(const PairGraph& graph, Chain chain, ChainFit fit, bool measured) {
  const double mean_step = sum_of(fit.steps) / static_cast<double>(fit.steps.size());
  for (size_t place = 0; place < fit.steps.size(); ++place) {
    const bool repeats =
        fit.steps[place] < std::min(kRepeatStep, kRepeatShare * mean_step) &&
        graph.similarity(chain.views[place], chain.views[(place + 1) % chain.views.size()]) > kRepeatSimilarity;
    fit.steps[place] = repeats ? 0 : std::max(fit.steps[place], mean_step / 50);
  }
  if (chain.closed()) {
    fit.steps.back() = std::max(fit.steps.back(), 1e-9);
    scale_to(fit.steps, kTurn);
  }
  const bool closed = chain.closed();
  fit.steps.resize(chain.views.size() - 1);
  if (fit.backwards) {
    std::ranges::reverse(chain.views);
    std::ranges::reverse(fit.steps);
    std::ranges::reverse(fit.rolls);
  }
  RingAngles result{std::move(chain.views), {0}, std::move(fit.rolls), closed, measured};
  std::partial_sum(fit.steps.begin(), fit.steps.end(), std::back_inserter(result.angles));
  const double usual_roll = kPi / 2 * std::round(median(result.rolls) / (kPi / 2));
  for (double& roll : result.rolls) {
    roll = wrap_signed(roll - usual_roll);
  }
  return result;
}

}  // namespace

RingAngles ring_angles(Ring& ring, bool measure) {
  const std::vector<float> widths = ring.link_widths();
  const auto widest = std::ranges::max_element(widths);
  Chain chain = guessed_chain(ring, static_cast<int>(widest - widths.begin()));
  const auto finish = [&](ChainFit fit, bool measured) {
    // A steady tour already runs the way that the near surface moves.
    fit.backwards = fit.backwards && !ring.graph.rig().steady;
    return lay_out(ring.graph, chain, std::move(fit), measured);
  };

  if (measure && *widest > median(widths) + kBreakWidth) {
    Chain arc{chain.views, {chain.steps.begin(), chain.steps.end() - 1}};
    if (ChainFit fit = measure_chain(ring.graph, arc); is_credible(fit, arc)) {
      const double mean_step = sum_of(fit.steps) / static_cast<double>(fit.steps.size());
      const double gap = kTurn - sum_of(fit.steps);
      if (gap > std::max(kWidestGap, kWidestGapInSteps * mean_step)) {
        chain = std::move(arc);
        return finish(std::move(fit), true);
      }
      std::ranges::transform(fit.steps, chain.steps.begin(),
                             [&](double step) { return std::max(step, mean_step / 10); });
      chain.steps.back() = std::max(gap, mean_step);
    }
  }
  scale_to(chain.steps, kTurn);
  if (measure && (!ring.graph.rig().steady || median(ring.link_motions()) > kLeastMotion)) {
    if (ChainFit fit = measure_chain(ring.graph, chain); is_credible(fit, chain)) {
      return finish(std::move(fit), true);
    }
  }
  // Appearance changes at very different rates round one object, so the guess goes halfway to even steps.
  ChainFit guess{.steps = chain.steps, .rolls = std::vector<double>(ring.size())};
  for (double& step : guess.steps) {
    step = (step + kTurn / ring.size()) / 2;
  }
  return finish(std::move(guess), false);
}

}  // namespace vantage
