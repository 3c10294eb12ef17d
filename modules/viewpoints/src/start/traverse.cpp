#include "vantage/viewpoints/traverse.h"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>

#include "vantage/cameras/reconstruction.h"
#include "vantage/core/angles.h"

namespace vantage {
namespace {

/// A full turn may lack this much, or this many mean steps, and still be closed.
constexpr double kWidestGap = to_radians(75);
constexpr double kWidestGapInSteps = 3.5;
/// The errors of the steps mostly share one cause, the cameras' elevation, so their sum is off by this much of their
/// mean deviation.
constexpr double kSharedError = 0.5;
/// Radians. Detection errs by about this much even where every step is measured well.
constexpr double kLeastUncertainty = to_radians(0.38);
/// Beside its own error, a step errs as much again with all others, and by this share as a wide one against narrow
/// ones. It was chosen so that nine in ten of the COIL views lie within their uncertainty.
constexpr double kWideShare = 1.84;

/// Student's t with three degrees of freedom: a measurement is now and then far worse than its deviation.
double heavy_tailed(double error, double deviation) {
  return 0.37 / deviation / std::pow(1 + error * error / (3 * deviation * deviation), 2);
}

/// The steps in radians, and their deviations likewise.
std::pair<Eigen::ArrayXd, Eigen::ArrayXd> sizes_and_errors(std::span<const StepEstimate> steps) {
  Eigen::ArrayXd sizes(steps.size());
  Eigen::ArrayXd shares(steps.size());
  std::ranges::transform(steps, sizes.begin(), &StepEstimate::radians);
  std::ranges::transform(steps, shares.begin(), &StepEstimate::deviation);
  return {sizes, sizes * shares};
}

/// Per view, the variance of its angle about the mean of all, if the steps have these variances and are independent.
/// In a closed turn, whose last step leads back to the first view, their sum is known.
Eigen::ArrayXd angle_variances(const Eigen::ArrayXd& variances, int views) {
  const Eigen::ArrayXd later = Eigen::ArrayXd::LinSpaced(views, views - 1, 0).head(variances.size()) / views;
  double spread = (variances * later.square()).sum();
  double drift = -(variances * later).sum();
  Eigen::ArrayXd result(views);
  for (int view = 0; view < views; ++view) {
    result[view] = std::max(0.0, spread - (variances.size() == views ? drift * drift / variances.sum() : 0));
    if (view < variances.size()) {
      spread += variances[view] * (1 - 2 * later[view]);
      drift += variances[view];
    }
  }
  return result;
}

Eigen::ArrayXd running_sums(const Eigen::ArrayXd& steps, int views) {
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(views);
  std::partial_sum(steps.begin(), steps.begin() + (views - 1), sums.begin() + 1);
  return sums;
}

}  // namespace

double widest_closed_gap(double mean_step) { return std::max(kWidestGap, kWidestGapInSteps * mean_step); }

Closure weigh_closure(std::span<const StepEstimate> steps, double closing_guess, double step_odds) {
  constexpr int kSizes = 1440;
  const auto [sizes, errors] = sizes_and_errors(steps);
  const double sum = sizes.sum();
  const double deviation = kSharedError * errors.sum() / sum;
  const double widest = widest_closed_gap(sizes.mean());
  double all = 0;
  double narrow = 0;
  double narrow_gaps = 0;
  for (int k = 1; k < kSizes; ++k) {
    const double gap = kTurn * k / kSizes;
    const double as_step = std::exp(-std::pow(std::log(gap / closing_guess) / kGuessDeviation, 2) / 2) /
                           (gap * kGuessDeviation * std::sqrt(kTurn));
    const double as_gap = gap > closing_guess ? 1 / kTurn : 0;
    const double weight = (step_odds * as_step + as_gap) * heavy_tailed(std::log(sum / (kTurn - gap)), deviation);
    all += weight;
    narrow += gap < widest ? weight : 0;
    narrow_gaps += gap < widest ? weight * gap : 0;
  }
  // One capture in fifty is taken to hold two laps that could not be merged. Its widest link is then any step.
  const double twice =
      sum < kTurn ? 0 : 0.02 * (step_odds + 1) * kSizes / kTurn * heavy_tailed(std::log(sum / (2 * kTurn)), deviation);
  return {narrow / all, narrow_gaps / narrow, twice / (all + twice)};
}

Traverse adjust_traverse(std::span<const StepEstimate> steps, bool closed) {
  const int views = static_cast<int>(steps.size()) + (closed ? 0 : 1);
  const auto [measured, errors] = sizes_and_errors(steps);
  const double total = closed ? kTurn
                              : std::min({measured.sum(), 0.999 * (kTurn - kWidestGap),
                                          0.999 * kTurn / (1 + kWidestGapInSteps / std::ssize(steps))});
  // Each step is stretched by a factor, so that none can turn negative.
  const Eigen::ArrayXd give = errors / measured;
  Eigen::ArrayXd sizes = measured;
  for (int round = 0; round < 8; ++round) {
    sizes *= ((total - sizes.sum()) / (give * sizes).sum() * give).min(1).exp();
  }

  // What errors that the steps share would do to the angles, beyond scaling a closed turn as a whole.
  const auto squared_bend = [&](const Eigen::ArrayXd& shared) -> Eigen::ArrayXd {
    const Eigen::ArrayXd bent = running_sums(shared - sizes * (closed ? shared.sum() / kTurn : 0), views);
    return (bent - bent.mean()).square();
  };
  const Eigen::ArrayXd wideness = sizes.log() - (sizes * sizes.log()).sum() / sizes.sum();
  const Eigen::ArrayXd variances = angle_variances((give * sizes).square(), views) + squared_bend(give * sizes) +
                                   squared_bend(kWideShare * give.mean() * sizes * wideness);
  const Eigen::ArrayXd angles = running_sums(sizes, views);
  Traverse traverse;
  for (int view = 0; view < views; ++view) {
    traverse.angles.push_back(angles[view]);
    traverse.uncertainties.push_back(std::min(kPi, kLeastUncertainty + kNineInTen * std::sqrt(variances[view])));
  }
  return traverse;
}

}  // namespace vantage
