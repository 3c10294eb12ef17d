#include "vantage/correspondence/perceptron.h"

#include <algorithm>
#include <utility>

#include "kernel.h"
#include "vantage/core/random.h"

namespace vantage {
namespace {

constexpr double kFirstLearningRate = 0.03;

Eigen::MatrixXd random_weights(Eigen::Index outputs, Eigen::Index inputs, Random& random) {
  Eigen::MatrixXd weights(outputs, inputs);
  std::generate_n(weights.data(), weights.size(), [&] { return random.normal() / std::sqrt(inputs); });
  return weights;
}

}  // namespace

Perceptron::Perceptron(const std::vector<ClassSamples>& classes, int hidden_units, int epochs, std::uint64_t seed) {
  std::vector<std::pair<Eigen::VectorXd, int>> samples;
  const Eigen::Index inputs = classes.front().readings.front().rows();
  centre_ = spread_ = Eigen::ArrayXd::Zero(inputs);
  for (int label = 0; label < std::ssize(classes); ++label) {
    for (const auto& features : classes[label].readings.front().colwise()) {
      samples.emplace_back(features, label);
      centre_ += features.array();
      spread_ += features.array().square();
    }
  }
  centre_ /= static_cast<double>(samples.size());
  spread_ = (spread_ / static_cast<double>(samples.size()) - centre_.square()).max(1e-12).sqrt();

  Random random(seed);
  hidden_weights_ = random_weights(hidden_units, inputs, random);
  hidden_bias_ = Eigen::VectorXd::Zero(hidden_units);
  output_weights_ = random_weights(std::ssize(classes), hidden_units, random);
  output_bias_ = Eigen::VectorXd::Zero(std::ssize(classes));
  for (int epoch = 0; epoch < epochs; ++epoch) {
    std::shuffle(samples.begin(), samples.end(), random.engine());
    for (const auto& [features, label] : samples) {
      learn(features, label, kFirstLearningRate * (epochs - epoch) / epochs);
    }
  }
}

Perceptron::Pass Perceptron::forward(const Eigen::VectorXd& features) const {
  Pass pass;
  pass.input = (features.array() - centre_) / spread_;
  // tanh, written with the exponential that Eigen vectorises.
  pass.hidden = 1 - 2 / (1 + (2 * (hidden_weights_ * pass.input + hidden_bias_)).array().exp());
  pass.output = softmax(output_weights_ * pass.hidden + output_bias_);
  return pass;
}

Eigen::VectorXd Perceptron::classify(const Eigen::VectorXd& features) const { return forward(features).output; }

void Perceptron::learn(const Eigen::VectorXd& features, int label, double rate) {
  const Pass pass = forward(features);
  Eigen::VectorXd output_step = -rate * pass.output;
  output_step[label] += rate;
  const Eigen::VectorXd hidden_step =
      output_weights_.transpose().lazyProduct(output_step).array() * (1 - pass.hidden.array().square());
  output_weights_.noalias() += output_step * pass.hidden.transpose();
  output_bias_ += output_step;
  hidden_weights_.noalias() += hidden_step * pass.input.transpose();
  hidden_bias_ += hidden_step;
}

}  // namespace vantage
