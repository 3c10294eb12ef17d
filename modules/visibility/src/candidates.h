#pragma once

#include <span>
#include <vector>

#include "vantage/visibility/model.h"

namespace vantage {

/// Viewpoints on offer, each with what it sees, so that a row is compared with one in a few machine words.
class Candidates {
 public:
  Candidates(std::vector<Viewpoint> points, std::span<const HalfSpace> features);

  /// The first candidate with the least spurious + `miss_price` * missed.
  [[nodiscard]] const Viewpoint& best_for(Bits row, double miss_price) const;

 private:
  std::vector<Viewpoint> points_;
  SignMatrix visible_;
  std::vector<int> counts_;
};

}  // namespace vantage
