#pragma once

#include <functional>
#include <type_traits>
#include <vector>

namespace vantage {

/// Caps the threads of the whole process; 0 means one per core.
void set_thread_count(int threads);

/// Calls `body` for 0 <= i < count. Each call must write only its own results, so that no output depends on timing.
void parallel_for(int count, const std::function<void(int)>& body);

/// The results of `make(i)` for 0 <= i < count, in order.
template <typename Make>
auto parallel_map(int count, const Make& make) {
  using Value = std::invoke_result_t<Make, int>;
  static_assert(!std::is_same_v<Value, bool>, "the elements of vector<bool> share bytes");
  std::vector<Value> values(count);
  parallel_for(count, [&](int i) { values[i] = make(i); });
  return values;
}

}  // namespace vantage
