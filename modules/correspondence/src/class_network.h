#pragma once

#include <vector>

#include "vantage/correspondence/network.h"

namespace vantage {

/// Gives `network` the bases of equally likely classes, each with its own class as its output.
void set_class_bases(GbfNetwork& network, const std::vector<std::vector<Basis>>& classes);

}  // namespace vantage
