#pragma once

#include <vector>

#include "vantage/core/random.h"
#include "vantage/visibility/model.h"

namespace vantage {

/// First viewpoints, from the smoothest eigenvectors of a graph that joins each view to those most like it.
/// Several graphs are tried, and the layout that features fit best is kept.
std::vector<Viewpoint> spectral_start(const SignMatrix& matrix, Space space, Random& random);

}  // namespace vantage
