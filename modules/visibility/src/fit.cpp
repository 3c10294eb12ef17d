#include "vantage/visibility/fit.h"

#include <algorithm>
#include <cmath>

#include "paper_search.h"
#include "sampler.h"
#include "spectral_start.h"
#include "vantage/core/error.h"
#include "vantage/visibility/exact.h"
#include "vantage/visibility/fit_features.h"

namespace vantage {
namespace {

/// The default solver's stages, on one Markov chain.
class PosteriorSearch {
 public:
  PosteriorSearch(const SignMatrix& matrix, const VisibilityModel& start, const FitOptions& options)
      : sampler_(matrix, start, options.seed),
        entries_(static_cast<double>(matrix.entries())),
        sightings_(matrix.seen()),
        distance_(hamming_distance(matrix, predict(start))),
        // A large matrix holds its model so tightly that there is little to average over.
        stage_(std::max(
            4, static_cast<int>(options.effort * std::clamp(120.0 * std::pow(1e5 / entries_, 0.3), 16.0, 120.0)))) {}

  /// Samples until the Hamming distance stops falling.
  StopReason settle() {
    double previous = entries_;
    const int window = stage_ / 4;
    for (int round = 0; round < 40 && distance_ > 0; ++round) {
      double mean = 0;
      for (int k = 0; k < window && distance_ > 0; ++k) {
        sample(1);
        mean += static_cast<double>(distance_) / window;
      }
      if (mean > previous * (1 - 1e-3)) {
        return StopReason::kConverged;
      }
      previous = mean;
    }
    return StopReason::kRoundLimit;
  }

  /// Moves to the model that agrees best with the vote of further samples, and so has the fewest expected errors.
  void average() {
    const int votes = std::min(stage_ / 2, Sampler::kMostVotes);
    for (int vote = 0; vote < votes; ++vote) {
      for (int k = 0; k < stage_ / votes && !perfect(); ++k) {
        sample(1);
      }
      sampler_.vote();
    }
    if (!perfect()) {
      sampler_.price_by_votes();
      const int sweeps = stage_ / 2;
      for (int k = 0; k < sweeps; ++k, ++rounds_) {
        sampler_.sweep(4.0 / votes * std::pow(25, (k + 1.0) / sweeps));
      }
    }
  }

  /// Cools the chain into a local minimum of the Hamming distance.
  void minimise() {
    for (int k = 0; k < 2 * stage_ && !perfect(); ++k) {
      sample(std::pow(8, (k + 1.0) / (2 * stage_)));
    }
  }

  [[nodiscard]] bool perfect() const { return distance_ == 0; }
  [[nodiscard]] int rounds() const { return rounds_; }
  [[nodiscard]] VisibilityModel model() const { return sampler_.model(); }

 private:
  /// If entries flip with probability p, a model's likelihood is (p / (1 - p)) ^ distance. The distance estimates p.
  void sample(double boost) {
    const double flip = std::min(0.45, (static_cast<double>(distance_) + 1) / (entries_ + 2));
    distance_ = sightings_ + sampler_.sweep(boost * std::log((1 - flip) / flip));
    ++rounds_;
  }

  Sampler sampler_;
  double entries_;
  std::int64_t sightings_;
  std::int64_t distance_;
  int stage_;  ///< The sweeps in a stage.
  int rounds_ = 0;
};

Fit default_search(const SignMatrix& matrix, Space space, const FitOptions& options, std::span<const Viewpoint> start) {
  if (space == Space::kCircle && start.empty()) {
    if (auto exact = realise_on_circle(matrix)) {
      return {std::move(*exact), 0, StopReason::kPerfect, 0};
    }
  }
  Random random(options.seed);
  VisibilityModel model{space, {start.begin(), start.end()}, {}};
  if (start.empty()) {
    model.viewpoints = spectral_start(matrix, space, random);
  }
  model.features = fit_features(space, model.viewpoints, matrix.sightings());
  PosteriorSearch search(matrix, model, options);
  const StopReason stop = search.settle();
  if (options.average) {
    search.average();
  } else {
    search.minimise();
  }
  model = search.model();
  const std::int64_t distance = hamming_distance(predict(model), matrix);
  return {std::move(model), distance, distance == 0 ? StopReason::kPerfect : stop, search.rounds()};
}

}  // namespace

Fit fit_model(const SignMatrix& matrix, Space space, const FitOptions& options, std::span<const Viewpoint> start) {
  if (!start.empty() && std::ssize(start) != matrix.views()) {
    throw InputError("the start must hold one viewpoint for each row of the matrix");
  }
  if (matrix.entries() == 0) {
    return {{space, std::vector<Viewpoint>(matrix.views(), Viewpoint::UnitX()),
             std::vector<HalfSpace>(matrix.features(), HalfSpace::nowhere())},
            0,
            StopReason::kPerfect,
            0};
  }
  return (options.method == FitMethod::kPaper ? paper_search : default_search)(matrix, space, options, start);
}

}  // namespace vantage
