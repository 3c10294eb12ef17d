#pragma once

#include <vector>

#include "vantage/viewpoints/ring/ring.h"

namespace vantage {

/// For each view the one that stands for its viewpoint, which is itself unless it is one of several retakes, exposures
/// or zooms from one position. Matches more of the probe's pairs where it finds such.
std::vector<int> find_repeats(Probe& probe);

}  // namespace vantage
