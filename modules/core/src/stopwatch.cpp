#include "vantage/core/stopwatch.h"

#include <algorithm>
#include <utility>

#include "vantage/core/log.h"

namespace vantage {

void Stopwatch::lap(const std::string& stage) {
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> taken = now - std::exchange(last_, now);
  auto booked = std::ranges::find(times_, stage, &StageTime::stage);
  if (booked == times_.end()) {
    booked = times_.insert(booked, {stage, 0});
  }
  booked->seconds += taken.count();
  log_debug(stage + " took " + std::to_string(taken.count()) + " s");
}

}  // namespace vantage
