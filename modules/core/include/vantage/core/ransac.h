#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <span>
#include <vector>

namespace vantage {

/// RANSAC's loop. Hands `attempt` samples of `size` different indices below `count`, which must be at least as many.
/// `attempt` keeps its best model, and returns the share of the data that fit it. The loop ends once a clean sample
/// can hardly have been missed. The draws are the same each time.
template <typename Attempt>
void ransac(int count, int size, int most_draws, const Attempt& attempt) {
  constexpr int kLeastDraws = 12;
  constexpr double kMissedSample = 0.005;
  std::minstd_rand random;
  std::vector<int> sample;
  for (int draws = 1; draws <= most_draws; ++draws) {
    for (sample.clear(); std::ssize(sample) < size;) {
      if (const auto index = static_cast<int>(random() % count); std::ranges::find(sample, index) == sample.end()) {
        sample.push_back(index);
      }
    }
    const double share = attempt(std::span<const int>(sample));
    if (draws >= kLeastDraws && std::pow(1 - std::pow(share, size), draws) < kMissedSample) {
      return;
    }
  }
}

}  // namespace vantage
