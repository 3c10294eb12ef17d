#pragma once

#include <functional>

#include "vantage/core/random.h"
#include "vantage/correspondence/observation.h"

namespace vantage {

/// Visits all n! assignments, or as many as there are when the counts differ.
void for_each_assignment(int points, int slots, const std::function<void(const Assignment&)>& visit);

/// Equations 2 and 4 as the paper computes them, by evaluating the network on every assignment.
Interpretation match_by_enumeration(const GbfDensity& density, const Observation& observation);

/// p(class | x).
using FeatureClassifier = std::function<Eigen::VectorXd(const Eigen::VectorXd&)>;

struct MaximalOutput {
  Assignment assignment;
  /// Each class's highest output under any assignment.
  Eigen::VectorXd outputs;
};

/// The paper's baseline, which ignores the density: the assignment that gives the highest output of all.
MaximalOutput match_by_maximal_output(const FeatureClassifier& classify, const Reading& reading,
                                      const FeatureLayout& layout);

Assignment random_assignment(int points, int slots, Random& random);

}  // namespace vantage
