#include "vantage/correspondence/observation.h"

#include <algorithm>
#include <cmath>

#include "kernel.h"

namespace vantage {

double Observation::log_prior_of(const Assignment& assignment) const {
  double sum = 0;
  for (int point = 0; point < point_count(); ++point) {
    sum += log_prior(point, assignment[point] == kClutter ? log_prior.cols() - 1 : assignment[point]);
  }
  return sum;
}

Eigen::VectorXd arrange(const Reading& reading, const Assignment& assignment, const FeatureLayout& layout) {
  Eigen::VectorXd features = Eigen::VectorXd::Constant(layout.size(), kUnmeasured);
  features.head(layout.context) = reading.context;
  for (int point = 0; point < reading.points.cols(); ++point) {
    if (assignment[point] != kClutter) {
      features.segment(layout.offset(assignment[point]), layout.axes) = reading.points.col(point);
    }
  }
  return features;
}

Eigen::MatrixXd flat_prior(int points, int slots) { return Eigen::MatrixXd::Zero(points, slots + 1); }

Eigen::MatrixXd type_prior(const std::vector<int>& point_types, const std::vector<int>& slot_types) {
  const int slots = static_cast<int>(slot_types.size());
  Eigen::MatrixXd prior = flat_prior(static_cast<int>(point_types.size()), slots);
  for (int point = 0; point < prior.rows(); ++point) {
    for (int slot = 0; slot <= slots && point_types[point] != kAnyType; ++slot) {
      prior(point, slot) = slot < slots && slot_types[slot] == point_types[point] ? 0 : kLogZero;
    }
  }
  return prior;
}

Eigen::MatrixXd motion_prior(const Eigen::MatrixXd& points, const Eigen::MatrixXd& previous, double step,
                             double doubt) {
  Eigen::MatrixXd prior = Eigen::MatrixXd::Constant(points.cols(), previous.cols() + 1, std::log(doubt));
  for (int point = 0; point < points.cols(); ++point) {
    for (int slot = 0; slot < previous.cols(); ++slot) {
      const double distance = (points.col(point) - previous.col(slot)).squaredNorm() / (step * step);
      if (!std::isnan(distance)) {
        prior(point, slot) = std::log(doubt + (1 - doubt) * std::exp(-distance / 2));
      }
    }
  }
  return prior;
}

double Interpretation::assignment_probability() const { return std::min(1.0, std::exp(log_best - log_evidence)); }

Eigen::VectorXd Interpretation::class_probabilities(const GbfNetwork& network) const {
  return network.outputs * shares;
}

void Interpretation::merge(const Interpretation& other) {
  if (!other.possible()) {
    return;
  }
  if (!possible()) {
    *this = other;
    return;
  }
  const double total = log_add_exp(log_evidence, other.log_evidence);
  shares = shares * std::exp(log_evidence - total) + other.shares * std::exp(other.log_evidence - total);
  log_evidence = total;
  if (other.log_best > log_best) {
    assignment = other.assignment;
    log_best = other.log_best;
  }
}

}  // namespace vantage
