#pragma once

#include <span>
#include <vector>

namespace vantage {

/// How far appearance misjudges a step, as the deviation of the logarithm.
inline constexpr double kGuessDeviation = 0.45;

/// The turn from one view to the next, as measured on its own.
struct StepEstimate {
  double radians = 0;
  double deviation = 0;  ///< As a share of the step.
};

/// What an open chain of steps says of the gap from its last view back to its first.
struct Closure {
  double probability = 0;  ///< That the gap is narrow enough for the views to go all the way round.
  double gap = 0;          ///< Radians, if it is.
  double laps = 0;         ///< The probability that they go round twice instead.

  [[nodiscard]] bool closed() const { return probability > 0.5; }
};

/// A full turn with a gap of up to this many radians, beside steps of the given mean, counts as closed.
double widest_closed_gap(double mean_step);

/// Weighs each size that the gap could have, by what the steps leave of a full turn and by how that link looks.
/// `closing_guess` is its size in radians if it is a step like the others, and `step_odds` the odds that it is.
Closure weigh_closure(std::span<const StepEstimate> steps, double closing_guess, double step_odds);

struct Traverse {
  std::vector<double> angles;         ///< Radians for each view, rising from 0.
  std::vector<double> uncertainties;  ///< Radians; nine views in ten lie this close to the truth.
};

/// Adds the steps up as a surveyor adjusts a traverse. If it is closed, the last step leads back to the first view, and
/// all share the misclosure by their deviations.
Traverse adjust_traverse(std::span<const StepEstimate> steps, bool closed);

}  // namespace vantage
