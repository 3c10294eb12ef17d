#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <span>
#include <utility>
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

/// At most `most` of the items, evenly spaced from the first.
template <std::ranges::random_access_range Items>
auto even_sample(const Items& items, std::size_t most) {
  std::vector<std::ranges::range_value_t<Items>> sample;
  for (std::size_t k = 0, count = std::min(most, std::size(items)); k < count; ++k) {
    sample.push_back(items[k * std::size(items) / count]);
  }
  return sample;
}

/// The items that pass a test.
template <std::ranges::range Items, typename Test>
auto those_of(const Items& items, Test test) {
  std::vector<std::ranges::range_value_t<Items>> kept;
  std::ranges::copy_if(items, std::back_inserter(kept), test);
  return kept;
}

/// The `count` indices with the highest scores, the highest first. Of equals, the lower index comes first.
template <typename Score>
std::vector<int> best_of(std::span<const int> indices, std::size_t count, Score score) {
  auto ranking = each_of(indices, [&](int index) { return std::pair(-static_cast<double>(score(index)), index); });
  const auto best = std::span(ranking).first(std::min(count, ranking.size()));
  std::ranges::partial_sort(ranking, ranking.begin() + std::ssize(best));
  return each_of(best, &std::pair<double, int>::second);
}

}  // namespace vantage
