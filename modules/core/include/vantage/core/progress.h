#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace vantage {

/// Shows how far a task has come, on a terminal and once it has taken a moment. While one lives, those made after it
/// stay silent, so a batch shows its captures and not their stages.
class Progress {
 public:
  /// A `total` of 0 means that it is not known.
  Progress(std::string task, std::int64_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// May be called from any thread.
  void advance(std::int64_t steps = 1);

 private:
  std::string task_;
  std::int64_t total_;
  bool outermost_;
  std::atomic<std::int64_t> done_ = 0;
  std::atomic<std::int64_t> next_showing_;
};

}  // namespace vantage
