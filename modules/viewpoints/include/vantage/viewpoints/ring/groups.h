#pragma once

#include <vector>

#include "vantage/viewpoints/ring/ring.h"

namespace vantage {

/// Views that nothing ties to the largest group.
struct ForeignGroup {
  std::vector<int> views;
  bool other_colours = false;  ///< If not, they may show the same object from another height.
};

std::vector<ForeignGroup> find_foreign_groups(const Ring& ring);

}  // namespace vantage
