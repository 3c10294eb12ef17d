#include "candidates.h"

#include <limits>
#include <utility>

namespace vantage {

Candidates::Candidates(std::vector<Viewpoint> points, std::span<const HalfSpace> features)
    : points_(std::move(points)), visible_(predict(points_, features)) {
  for (int k = 0; k < visible_.views(); ++k) {
    counts_.push_back(count_bits(visible_.row(k)));
  }
}

const Viewpoint& Candidates::best_for(Bits row, double miss_price) const {
  int best = 0;
  double least = std::numeric_limits<double>::infinity();
  for (int k = 0; k < visible_.views(); ++k) {
    // Twice the cost, up to a constant: missed + spurious = distance, and missed - spurious = visible - seen.
    const double cost = (miss_price + 1) * hamming_distance(row, visible_.row(k)) + (miss_price - 1) * counts_[k];
    if (cost < least) {
      least = cost;
      best = k;
    }
  }
  return points_[best];
}

}  // namespace vantage
