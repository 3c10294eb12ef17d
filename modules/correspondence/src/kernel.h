#pragma once

#include <Eigen/Core>
#include <cmath>

#include "vantage/core/angles.h"

namespace vantage {

/// The standard Gaussian or Student density as a function of the squared distance from its centre.
class RadialKernel {
 public:
  RadialKernel(double tail, Eigen::Index dimensions);

  template <typename Array>
  Array log_density(const Array& distance) const {
    using Scalar = typename Array::Scalar;
    if (std::isinf(tail_)) {
      return Scalar(log_peak_) - distance * Scalar(0.5);
    }
    return Scalar(log_peak_) - Scalar(power_) * (1 + distance * Scalar(1 / tail_)).log();
  }

  /// The inverse of `log_density`.
  template <typename Array>
  Array distance_at(const Array& log_density) const {
    using Scalar = typename Array::Scalar;
    if (std::isinf(tail_)) {
      return 2 * (Scalar(log_peak_) - log_density);
    }
    return Scalar(tail_) * (((Scalar(log_peak_) - log_density) * Scalar(1 / power_)).exp() - 1);
  }

  /// How much a sample counts in EM's estimates: far ones count less under a heavy tail.
  double influence(double distance) const { return std::isinf(tail_) ? 1 : 2 * power_ / (tail_ + distance); }

 private:
  double tail_;
  double power_;
  double log_peak_;
};

/// The lower triangular W for which W (x - mean) has unit covariance.
Eigen::MatrixXd whitening(const Eigen::MatrixXd& covariance);

inline double log_determinant(const Eigen::MatrixXd& triangular) { return triangular.diagonal().array().log().sum(); }

double log_sum_exp(const Eigen::ArrayXd& logs);
double log_add_exp(double first, double second);
/// exp(logs), scaled to sum to 1.
Eigen::ArrayXd softmax(const Eigen::ArrayXd& logs);

}  // namespace vantage
