#pragma once

#include <vector>

#include "vantage/visibility/sign_matrix.h"

namespace vantage {

/// Phase 1 of section 4.3: the connected components of the features that must cross, without building the graph.
/// In each, every feature but the first crosses an earlier one. The matrix's first row must see nothing.
std::vector<std::vector<int>> crossing_components(const SignMatrix& matrix);

}  // namespace vantage
