#include "vantage/core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <optional>

namespace vantage {

void set_thread_count(int threads) {
  static std::optional<tbb::global_control> limit;
  limit.reset();
  if (threads > 0) {
    limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
}

void parallel_for(int count, const std::function<void(int)>& body) { tbb::parallel_for(0, count, body); }

}  // namespace vantage
