#include "ring.h"

#include <numeric>

#include "vantage/cameras/frame.h"
#include "vantage/cameras/ring.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Closer views add little to a measurement, so only some are fitted: about one per this step, within these counts.
constexpr double kKeyStep = to_radians(6);
constexpr size_t kFewKeys = 18;
constexpr size_t kMostKeys = 48;

// The rest was fitted to the true steps between COIL views.

/// With this much summed quality of matches behind it, a measurement counts as much as the guess.
constexpr double kEvenSupport = 2.5;
/// A step's deviation falls from that of a guess to this share, halfway at this support.
constexpr double kBestDeviation = 0.04;
constexpr double kHalfwaySupport = 9.0;
/// Those deviations hold where the surface is seen to turn only this faintly. The clearer it turns, the better a step
/// is measured: the deviation's logarithm falls at this rate.
constexpr double kFaintMotion = 0.19;
constexpr double kMotionSway = 2.5;
/// The odds that the widest link is a step and not a gap, if the next widest equals it, and how fast their logarithm
/// falls per unit of cost by which it stands out.
constexpr double kStepOdds = 12;
constexpr double kOddsDecay = 2.5;

double sum_of(std::span<const double> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

Chain guessed_chain(ViewGraph& graph, const StepModel& model, std::vector<int> views, bool closed) {
  graph.add(pairs_along(views, 1, closed));
  auto steps = parallel_map(static_cast<int>(views.size()) - (closed ? 0 : 1), [&](int place) {
    return model.angle(model.cues(graph, views[place], views[(place + 1) % views.size()]));
  });
  return {std::move(views), std::move(steps)};
}

/// Few enough views of a chain that each step between them is worth measuring.
struct KeyViews {
  std::vector<int> places;  ///< In the whole chain, and last that of its end.
  Chain chain;
};

/// Drops the views between the shortest steps, so that a wide step is never made wider.
KeyViews key_views(ViewGraph& graph, const StepModel& model, const Chain& chain) {
  std::vector<int> places = all_indices(static_cast<int>(chain.steps.size()) + 1);
  std::vector<double> angles{0};
  std::partial_sum(chain.steps.begin(), chain.steps.end(), std::back_inserter(angles));
  for (size_t keys = std::min(kMostKeys, chain.views.size());; keys = keys * 2 / 3) {
    while (places.size() > keys + (chain.closed() ? 1 : 0)) {
      places.erase(places.begin() +
                   std::ranges::min(std::views::iota(1, static_cast<int>(places.size()) - 1), {},
                                    [&](int key) { return angles[places[key + 1]] - angles[places[key - 1]]; }));
    }
    Chain key_chain = guessed_chain(graph, model, pick(chain.views, std::span(places).first(keys)), chain.closed());
    if (keys <= kFewKeys || median(key_chain.steps) > kKeyStep) {
      return {std::move(places), std::move(key_chain)};
    }
  }
}

struct MeasuredChain {
  std::vector<StepEstimate> steps;
  Reconstruction keys;        ///< The cameras that were fitted.
  std::vector<double> rolls;  ///< Per place.
};

/// `gap`, if given, is the size that a closed chain's last step is believed to have.
MeasuredChain measure_chain(ViewGraph& graph, const StepModel& model, const Chain& chain, const Reconstruction& start,
                            std::optional<double> gap, bool measure) {
  auto [places, keys] = key_views(graph, model, chain);
  if (chain.closed()) {
    const double last = keys.steps.back() + (gap ? *gap - chain.steps.back() : 0);
    const double scale = gap ? (kTurn - last) / (sum_of(keys.steps) - keys.steps.back()) : kTurn / sum_of(keys.steps);
    std::ranges::for_each(keys.steps, [&](double& step) { step *= scale; });
    keys.steps.back() = gap ? last : keys.steps.back();
  }
  RingFit fit =
      measure ? fit_ring(graph, keys, start) : RingFit{keys.steps, std::vector<double>(keys.steps.size()), start};

  MeasuredChain measured;
  for (size_t key = 0; key < keys.steps.size(); ++key) {
    // The fit is precise where many matches span a step. Where few do it falls short, and appearance must help.
    const double guess = keys.steps[key];
    const double trust = 1 / (1 + std::pow(kEvenSupport / fit.supports[key], 2));
    const double radians = guess * std::pow(std::max(0.25, fit.steps[key] / guess), trust);
    const double deviation = kBestDeviation + kGuessDeviation / (1 + std::pow(fit.supports[key] / kHalfwaySupport, 3));
    // The steps that it spans share it as their guesses suggest.
    const std::span parts(chain.steps.begin() + places[key], chain.steps.begin() + places[key + 1]);
    for (const double part : parts) {
      measured.steps.push_back({radians * part / sum_of(parts), deviation});
    }
  }
  double correction = 0;
  for (const int view : chain.views) {
    correction = fit.scene.poses[view] ? roll_of(fit.scene.pose(view)) - roll_of(start.pose(view)) : correction;
    measured.rolls.push_back(roll_of(start.pose(view)) + correction);
  }
  measured.keys = std::move(fit.scene);
  return measured;
}

/// Before a turntable one camera is carried round. A hand-held one's place is not known, only its rotation.
void carry_cameras_round(Ring& ring, const MeasuredChain& measured, const Traverse& traverse, const ViewGraph& graph) {
  const std::vector<int> keys = measured.keys.posed();
  const std::optional<CameraPose> still =
      ring.is_measured() ? turntable_camera(measured.keys, graph.image(keys.front()).window.unit()) : std::nullopt;
  const double elevation =
      std::asin(median(each_of(keys, [&](int key) { return -measured.keys.pose(key).rotation(2, 2); })));
  ring.scene = Reconstruction::blank(graph.images());
  ring.scene.from_turntable = still.has_value();
  double upright = 0;
  for (size_t place = 0; place < ring.links.size(); ++place) {
    const double roll = measured.rolls[place];
    const CameraPose pose = still ? rolled(*still, std::cos(roll - roll_of(*still)) < 0 ? kPi : 0)
                                  : aimed_camera(viewpoint_at(0, elevation), roll);
    const OrderLink& before = ring.links[(place + ring.links.size() - 1) % ring.links.size()];
    const bool is_end = !ring.closure.closed() && (place == 0 || place + 1 == ring.links.size());
    const double margin = is_end ? (place == 0 ? ring.links[place] : before).rival.margin
                                 : std::min(before.rival.margin, ring.links[place].rival.margin);
    PoseEvidence evidence{still.has_value(), confidence_of(margin)};
    evidence.covariance(2, 2) = std::pow(traverse.uncertainties[place] / kNineInTen, 2);
    ring.scene.set_camera(ring.links[place].from, carried_round(pose, ring.angles[place]), measured.keys.lenses.front(),
                          evidence);
    upright += std::cos(roll - kPi / 4);
  }
  // Rolling every camera half a turn and going round the other way gives the same pictures. Take the way in which most
  // are upright or, failing that, have their top to the right.
  if (upright < 0) {
    change_frame(ring.scene, Eigen::Vector3d::Zero(), about_x(kPi), 1);
  }
}

}  // namespace

double Ring::gap_excess() const {
  return links.back().width - std::ranges::max(std::span(links).first(links.size() - 1), {}, &OrderLink::width).width;
}

Ring fit_to_ring(ViewGraph& graph, const ViewTour& order, bool measure) {
  Ring ring{{}, order.links, {}, {}};
  std::ranges::rotate(ring.links, std::ranges::max_element(ring.links, {}, &OrderLink::width) + 1);
  Chain chain = guessed_chain(graph, order.steps, each_of(ring.links, &OrderLink::from), true);
  const double closing_guess = chain.steps.back();
  chain.steps.pop_back();
  const Reconstruction start = cameras_along(graph, chain);

  // Appearance alone mostly shows that a turn closes, which spares measuring it twice.
  const double odds = kStepOdds * std::exp(-kOddsDecay * ring.gap_excess());
  ring.closure = weigh_closure(each_of(chain.steps,
                                       [](double step) {
                                         return StepEstimate{step, kGuessDeviation};
                                       }),
                               closing_guess, odds);
  std::optional<double> gap;
  MeasuredChain measured;
  if (ring.closure.probability * (1 - ring.closure.laps) < 0.9) {
    measured = measure_chain(graph, order.steps, chain, start, {}, measure);
    ring.closure = weigh_closure(measured.steps, closing_guess, odds);
    gap = ring.closure.gap;
  }
  if (ring.closure.closed()) {
    chain.steps.push_back(closing_guess);
    measured = measure_chain(graph, order.steps, chain, start, gap, measure);
  }
  for (size_t place = 0; StepEstimate & step : measured.steps) {
    ring.deviation += step.deviation / static_cast<double>(measured.steps.size());
    step.deviation *= measure ? std::exp(kMotionSway * (kFaintMotion - ring.links[place++].motion)) : 1;
  }
  const Traverse traverse = adjust_traverse(measured.steps, ring.closure.closed());
  ring.angles = traverse.angles;
  carry_cameras_round(ring, measured, traverse, graph);
  return ring;
}

}  // namespace vantage
