#include "kernel.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "vantage/core/error.h"

namespace vantage {
namespace {

// std::lgamma writes a global sign, which threads would race on.
double log_gamma(double value) {
  int sign = 0;
  return lgamma_r(value, &sign);
}

}  // namespace

RadialKernel::RadialKernel(double tail, Eigen::Index dimensions) : tail_(tail) {
  const double half = 0.5 * static_cast<double>(dimensions);
  power_ = tail / 2 + half;
  log_peak_ = std::isinf(tail) ? -half * std::log(kTurn)
                               : log_gamma(power_) - log_gamma(tail / 2) - half * std::log(tail * kPi);
}

Eigen::MatrixXd whitening(const Eigen::MatrixXd& covariance) {
  const Eigen::LLT<Eigen::MatrixXd> cholesky(covariance);
  if (cholesky.info() != Eigen::Success) {
    throw InputError("a covariance of the model is not positive definite");
  }
  return cholesky.matrixL().solve(Eigen::MatrixXd::Identity(covariance.rows(), covariance.cols()));
}

double log_sum_exp(const Eigen::ArrayXd& logs) {
  const double most = logs.maxCoeff();
  return most + std::log((logs - most).exp().sum());
}

double log_add_exp(double first, double second) {
  return std::max(first, second) + std::log1p(std::exp(-std::abs(first - second)));
}

Eigen::ArrayXd softmax(const Eigen::ArrayXd& logs) {
  const Eigen::ArrayXd weights = (logs - logs.maxCoeff()).exp();
  return weights / weights.sum();
}

}  // namespace vantage
