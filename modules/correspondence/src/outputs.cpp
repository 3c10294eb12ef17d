#include <algorithm>
#include <utility>

#include "kernel.h"
#include "vantage/core/random.h"
#include "vantage/correspondence/training.h"

namespace vantage {
namespace {

constexpr int kOutputEpochs = 20;
constexpr double kFirstOutputRate = 1;
constexpr double kOutputRateDecay = 0.8;
constexpr double kLeastActivation = 1e-4;

/// A sample as the output layer sees it: the bases that respond, with b_j(x) / p(x).
struct Activations {
  int label = 0;
  std::vector<std::pair<int, double>> bases;
};

std::vector<Activations> activations_of(const GbfDensity& density, const std::vector<ClassSamples>& classes) {
  std::vector<Activations> samples;
  for (int label = 0; label < std::ssize(classes); ++label) {
    for (const auto& features : classes[label].readings.front().colwise()) {
      const Eigen::ArrayXd shares = softmax(density.log_bases(features));
      samples.push_back({label, {}});
      for (int j = 0; j < shares.size(); ++j) {
        if (shares[j] > kLeastActivation) {
          samples.back().bases.emplace_back(j, shares[j]);
        }
      }
    }
  }
  return samples;
}

}  // namespace

void train_outputs(GbfNetwork& network, const std::vector<ClassSamples>& classes, std::uint64_t seed) {
  std::vector<Activations> samples = activations_of(GbfDensity(network), classes);
  // Descending on the weights' logs keeps every output a probability.
  Eigen::MatrixXd logs = Eigen::MatrixXd::Zero(std::ssize(classes), std::ssize(network.bases));
  Eigen::MatrixXd& weights = network.outputs;
  weights = logs.array() + 1 / static_cast<double>(classes.size());
  Random random(seed);
  for (int epoch = 0; epoch < kOutputEpochs; ++epoch) {
    std::shuffle(samples.begin(), samples.end(), random.engine());
    const double rate = kFirstOutputRate * std::pow(kOutputRateDecay, epoch);
    for (const auto& [label, bases] : samples) {
      double output = 0;
      for (const auto& [j, share] : bases) {
        output += share * weights(label, j);
      }
      for (const auto& [j, share] : bases) {
        const double step = rate * share * weights(label, j) / output;
        logs.col(j) -= step * weights.col(j);
        logs(label, j) += step;
        weights.col(j) = softmax(logs.col(j));
      }
    }
  }
}

}  // namespace vantage
