#pragma once

#include <cstdint>
#include <vector>

#include "vantage/correspondence/network.h"

namespace vantage {

/// One class's feature vectors, with known correspondence and nothing unmeasured.
struct ClassSamples {
  /// Column i of each matrix is a rival reading of sample i. Training starts from the first and infers the right one.
  std::vector<Eigen::MatrixXd> readings;
};

enum class DensityFit { kEm, kKMeans };

struct DensityOptions {
  int bases_per_class = 1;
  Covariance covariance = Covariance::kDiagonal;
  DensityFit fit = DensityFit::kEm;
  /// Applies to full covariances; diagonal bases are fitted as Gaussians.
  double tail = kGaussianTail;
  int iterations = 8;
  /// Each covariance is drawn towards the usual one of its class, as if by this many samples.
  double prior_samples = 1;
  /// The usual covariance of a class takes this share from the other classes.
  double sharing = 0.1;
  /// The least standard deviation in any direction.
  double floor = 1e-3;
  std::uint64_t seed = 1;
};

/// Fits bases to each class, all classes being equally likely. Each basis's output is its own class.
GbfNetwork train_densities(const std::vector<ClassSamples>& classes, const FeatureLayout& layout,
                           const DensityOptions& options);

/// Replaces the output weights by gradient descent on the cross-entropy of equation 5, over the first readings.
void train_outputs(GbfNetwork& network, const std::vector<ClassSamples>& classes, std::uint64_t seed);

}  // namespace vantage
