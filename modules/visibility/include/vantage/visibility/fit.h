#pragma once

#include <cstdint>
#include <span>

#include "vantage/visibility/fit_options.h"
#include "vantage/visibility/model.h"

namespace vantage {

enum class StopReason {
  kPerfect,     ///< The model reproduces the matrix, which proves it realisable. No other reason proves anything.
  kConverged,   ///< The Hamming distance had stopped falling.
  kRoundLimit,  ///< It was still falling.
};

struct Fit {
  VisibilityModel model;
  std::int64_t hamming = 0;  ///< From the input to the model's matrix.
  StopReason stop = StopReason::kConverged;
  int rounds = 0;  ///< Each updates every feature and every viewpoint.
};

/// A visibility model close to a noisy sign matrix (section 5). `start` is empty, or holds a viewpoint per row to use
/// in place of the method's own start. The result depends on the seed but not on the number of threads.
Fit fit_model(const SignMatrix& matrix, Space space, const FitOptions& options = {},
              std::span<const Viewpoint> start = {});

}  // namespace vantage
