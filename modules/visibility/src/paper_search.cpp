#include "paper_search.h"

#include <algorithm>

#include "candidates.h"
#include "vantage/core/parallel.h"
#include "vantage/visibility/planted.h"

namespace vantage {
namespace {

int column_errors(const HalfSpace& feature, std::span<const Viewpoint> viewpoints, Bits column) {
  int errors = 0;
  for (int i = 0; i < static_cast<int>(viewpoints.size()); ++i) {
    errors += static_cast<int>(feature.contains(viewpoints[i]) != test_bit(column, i));
  }
  return errors;
}

/// The pocket perceptron: on data that no plane separates the weights never settle, so the best so far is kept.
HalfSpace pocket_perceptron(HalfSpace pocket, std::span<const Viewpoint> viewpoints, Bits column,
                            std::span<const std::vector<int>> epochs) {
  constexpr double kRate = 0.1;
  int least = column_errors(pocket, viewpoints, column);
  HalfSpace weights = pocket;
  for (std::size_t epoch = 0; epoch < epochs.size() && least > 0; ++epoch) {
    for (const int i : epochs[epoch]) {
      if (const bool seen = test_bit(column, i); weights.contains(viewpoints[i]) != seen) {
        const double step = seen ? kRate : -kRate;
        weights.normal += step * viewpoints[i];
        weights.threshold -= step;
      }
    }
    const double length = weights.normal.norm();
    if (const int errors = column_errors(weights, viewpoints, column); errors < least && length > 1e-9) {
      least = errors;
      pocket = {weights.normal / length, weights.threshold / length};
    }
  }
  return pocket;
}

void train_features(VisibilityModel& model, const SignMatrix& matrix, int epoch_count, Random& random) {
  std::vector<std::vector<int>> epochs(epoch_count, all_indices(matrix.views()));
  for (std::vector<int>& order : epochs) {
    std::shuffle(order.begin(), order.end(), random.engine());
  }
  parallel_for(matrix.features(), [&](int j) {
    model.features[j] = pocket_perceptron(model.features[j], model.viewpoints, matrix.column(j), epochs);
  });
}

std::vector<Viewpoint> random_viewpoints(Space space, int count, Random& random) {
  std::vector<Viewpoint> points(count);
  std::ranges::generate(points, [&] { return random_viewpoint(space, random); });
  return points;
}

/// Moves each view to the best sample, if that is better than where it is. Returns the Hamming distance.
std::int64_t sample_viewpoints(VisibilityModel& model, const SignMatrix& matrix, int sample_count, Random& random) {
  const Candidates samples(random_viewpoints(model.space, sample_count, random), model.features);
  const auto offers = parallel_map(matrix.views(), [&](int i) { return samples.best_for(matrix.row(i), 1); });
  const SignMatrix before = predict(model);
  const SignMatrix after = predict(offers, model.features);
  std::int64_t distance = 0;
  for (int i = 0; i < matrix.views(); ++i) {
    const int staying = hamming_distance(before.row(i), matrix.row(i));
    const int moving = hamming_distance(after.row(i), matrix.row(i));
    if (moving < staying) {
      model.viewpoints[i] = offers[i];
    }
    distance += std::min(staying, moving);
  }
  return distance;
}

}  // namespace

Fit paper_search(const SignMatrix& matrix, Space space, const FitOptions& options, std::span<const Viewpoint> start) {
  Random random(options.seed);
  Fit fit{{space, {start.begin(), start.end()}, {}}, matrix.entries() + 1, StopReason::kRoundLimit};
  if (start.empty()) {
    fit.model.viewpoints = random_viewpoints(space, matrix.views(), random);
  }
  for (const Viewpoint& normal : random_viewpoints(space, matrix.features(), random)) {
    fit.model.features.push_back({normal, 0});
  }
  do {
    train_features(fit.model, matrix, options.perceptron_epochs, random);
    const std::int64_t distance = sample_viewpoints(fit.model, matrix, options.viewpoint_samples, random);
    if (distance == 0 || distance >= fit.hamming) {
      fit.stop = distance == 0 ? StopReason::kPerfect : StopReason::kConverged;
    }
    fit.hamming = distance;
  } while (++fit.rounds < options.max_rounds && fit.stop == StopReason::kRoundLimit);
  return fit;
}

}  // namespace vantage
