#include "paper_search.h"

#include <algorithm>

#include "candidates.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/visibility/planted.h"

namespace vantage {
namespace {

// The perceptron's step, beside weights that start at unit length.
constexpr double kPerceptronRate = 0.2;
// Both steps are random, so one round without a gain does not show that the search has ended.
constexpr int kMostIdleRounds = 10;
// Some random starts fold the circle, which no later round undoes. A few rounds tell those from the others.
constexpr int kRandomStarts = 3;
constexpr int kRoundsPerStart = 8;

int column_errors(const HalfSpace& feature, std::span<const Viewpoint> viewpoints, Bits column) {
  int errors = 0;
  for (int i = 0; i < static_cast<int>(viewpoints.size()); ++i) {
    errors += static_cast<int>(feature.contains(viewpoints[i]) != test_bit(column, i));
  }
  return errors;
}

/// The averaged perceptron. On noisy data the weights never settle but their mean does, so the best mean is returned.
HalfSpace averaged_perceptron(HalfSpace best, std::span<const Viewpoint> viewpoints, Bits column,
                              std::span<const std::vector<int>> epochs) {
  int least = column_errors(best, viewpoints, column);
  HalfSpace weights = best;
  HalfSpace sum{Eigen::Vector3d::Zero(), 0};
  for (std::size_t epoch = 0; epoch < epochs.size() && least > 0; ++epoch) {
    for (const int i : epochs[epoch]) {
      if (const bool seen = test_bit(column, i); weights.contains(viewpoints[i]) != seen) {
        const double step = seen ? kPerceptronRate : -kPerceptronRate;
        weights.normal += step * viewpoints[i];
        weights.threshold -= step;
      }
      sum.normal += weights.normal;
      sum.threshold += weights.threshold;
    }
    const double length = sum.normal.norm();
    const HalfSpace mean{sum.normal / length, sum.threshold / length};
    if (const int errors = column_errors(mean, viewpoints, column); errors <= least && length > 1e-9) {
      least = errors;
      best = mean;
    }
  }
  return best;
}

void train_features(VisibilityModel& model, const SignMatrix& matrix, int epoch_count, Random& random) {
  std::vector<std::vector<int>> epochs(epoch_count, all_indices(matrix.views()));
  for (std::vector<int>& order : epochs) {
    std::shuffle(order.begin(), order.end(), random.engine());
  }
  parallel_for(matrix.features(), [&](int j) {
    model.features[j] = averaged_perceptron(model.features[j], model.viewpoints, matrix.column(j), epochs);
  });
}

std::vector<Viewpoint> random_viewpoints(Space space, int count, Random& random) {
  std::vector<Viewpoint> points(count);
  std::ranges::generate(points, [&] { return random_viewpoint(space, random); });
  return points;
}

/// Moves each view to the best sample, unless that is worse than where it is, and returns the Hamming distance.
/// The distance is flat nearly everywhere, so a search that refuses ties stops on the first plateau.
std::int64_t sample_viewpoints(VisibilityModel& model, const SignMatrix& matrix, int sample_count, Random& random) {
  const Candidates samples(random_viewpoints(model.space, sample_count, random), model.features);
  const auto offers = parallel_map(matrix.views(), [&](int i) { return samples.best_for(matrix.row(i), 1); });
  const SignMatrix before = predict(model);
  const SignMatrix after = predict(offers, model.features);
  std::int64_t distance = 0;
  for (int i = 0; i < matrix.views(); ++i) {
    const int staying = hamming_distance(before.row(i), matrix.row(i));
    const int moving = hamming_distance(after.row(i), matrix.row(i));
    if (moving <= staying) {
      model.viewpoints[i] = offers[i];
    }
    distance += std::min(staying, moving);
  }
  return distance;
}

/// Alternates the two steps until the search ends or has had `most_rounds` in all.
void alternate(Fit& fit, const SignMatrix& matrix, const FitOptions& options, int most_rounds, Random& random) {
  for (int idle = 0; fit.rounds < most_rounds && fit.stop == StopReason::kRoundLimit; ++fit.rounds) {
    train_features(fit.model, matrix, options.perceptron_epochs, random);
    const std::int64_t distance = sample_viewpoints(fit.model, matrix, options.viewpoint_samples, random);
    idle = distance < fit.hamming ? 0 : idle + 1;
    if (distance == 0 || idle == kMostIdleRounds) {
      fit.stop = distance == 0 ? StopReason::kPerfect : StopReason::kConverged;
    }
    fit.hamming = distance;
  }
}

}  // namespace

Fit paper_search(const SignMatrix& matrix, Space space, const FitOptions& options, std::span<const Viewpoint> start) {
  Random random(options.seed);
  std::vector<Fit> fits(start.empty() ? kRandomStarts : 1);
  for (Fit& fit : fits) {
    fit = {{space, {start.begin(), start.end()}, {}}, matrix.entries() + 1, StopReason::kRoundLimit};
    if (start.empty()) {
      fit.model.viewpoints = random_viewpoints(space, matrix.views(), random);
    }
    for (const Viewpoint& normal : random_viewpoints(space, matrix.features(), random)) {
      fit.model.features.push_back({normal, 0});
    }
    alternate(fit, matrix, options, std::min(kRoundsPerStart, options.max_rounds), random);
  }
  Fit& best = *std::ranges::min_element(fits, {}, &Fit::hamming);
  alternate(best, matrix, options, options.max_rounds, random);
  return std::move(best);
}

}  // namespace vantage
