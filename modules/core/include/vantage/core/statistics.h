#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace vantage {

/// The probability that has these logarithmic odds.
inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// The value that `share` of the others lie below; zero if there are none.
template <typename Value>
Value quantile(std::vector<Value> values, double share) {
  if (values.empty()) {
    return {};
  }
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

template <typename Value>
Value median(std::vector<Value> values) {
  return quantile(std::move(values), 0.5);
}

}  // namespace vantage
