#pragma once

#include "vantage/visibility/fit.h"

namespace vantage {

/// The iterative local search of section 5.1.
Fit paper_search(const SignMatrix& matrix, Space space, const FitOptions& options, std::span<const Viewpoint> start);

}  // namespace vantage
