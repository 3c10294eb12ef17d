#pragma once

#include <cstdint>

namespace vantage {

enum class FitMethod {
  kDefault,  ///< Spectral start, posterior sampling, and the model closest to the samples' vote.
  kPaper,    ///< Section 5.1: random start, perceptron, sampled viewpoints.
};

struct FitOptions {
  FitMethod method = FitMethod::kDefault;
  std::uint64_t seed = 1;

  // The default solver.
  double effort = 1;    ///< Scales the number of sweeps.
  bool average = true;  ///< Aim at the noise-free matrix; if false, at the least Hamming distance to the input.

  // The paper's search, which gives no figures for these.
  int max_rounds = 100;
  int perceptron_epochs = 20;
  int viewpoint_samples = 1000;
};

}  // namespace vantage
