#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace vantage {

struct StageTime {
  std::string stage;
  double seconds = 0;
};

/// Times the stages of a job, one after another.
class Stopwatch {
 public:
  /// Books the time since the last lap, or the start, to `stage`. A stage that comes again adds up.
  void lap(const std::string& stage);
  /// In the order in which the stages first ended.
  [[nodiscard]] const std::vector<StageTime>& times() const { return times_; }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  std::vector<StageTime> times_;
};

}  // namespace vantage
