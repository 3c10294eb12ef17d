#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <span>
#include <vector>

namespace vantage {

/// 0, 1, ..., count - 1.
inline std::vector<int> all_indices(int count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

/// The inverse of an order: for each of `count` items its place in `order`, or -1 if it has none.
inline std::vector<int> places_in(std::span<const int> order, int count) {
  std::vector<int> places(count, -1);
  for (int place = 0; const int item : order) {
    places[item] = place++;
  }
  return places;
}

/// What a function or a member gives for each of the items.
template <std::ranges::sized_range Items, typename Function>
auto each_of(const Items& items, Function function) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<Function&, std::ranges::range_reference_t<const Items>>>> values;
  values.reserve(std::ranges::size(items));
  for (const auto& item : items) {
    values.push_back(std::invoke(function, item));
  }
  return values;
}

/// Copies of the items at the given indices.
template <std::ranges::random_access_range Items>
auto pick(const Items& items, std::span<const int> indices) {
  return each_of(indices, [&](int index) -> std::ranges::range_value_t<Items> { return items[index]; });
}

}  // namespace vantage
