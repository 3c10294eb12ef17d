#pragma once

#include <cstdint>
#include <vector>

#include "vantage/correspondence/training.h"

namespace vantage {

/// The paper's back-propagation baseline: one tanh layer and softmax outputs. It has no density.
class Perceptron {
 public:
  /// Trains on the first readings by stochastic gradient descent.
  Perceptron(const std::vector<ClassSamples>& classes, int hidden_units, int epochs, std::uint64_t seed);

  /// p(class | x). Nothing may be unmeasured.
  Eigen::VectorXd classify(const Eigen::VectorXd& features) const;

 private:
  struct Pass {
    Eigen::VectorXd input;
    Eigen::VectorXd hidden;
    Eigen::VectorXd output;
  };

  Pass forward(const Eigen::VectorXd& features) const;
  void learn(const Eigen::VectorXd& features, int label, double rate);

  Eigen::ArrayXd centre_;
  Eigen::ArrayXd spread_;
  Eigen::MatrixXd hidden_weights_;
  Eigen::VectorXd hidden_bias_;
  Eigen::MatrixXd output_weights_;
  Eigen::VectorXd output_bias_;
};

}  // namespace vantage
