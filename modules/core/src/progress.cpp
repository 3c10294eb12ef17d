#include "vantage/core/progress.h"

#include <chrono>
#include <utility>

#include "vantage/core/log.h"

namespace vantage {
namespace {

constexpr int kQuietMilliseconds = 300;
constexpr int kRefreshMilliseconds = 100;

std::atomic<bool> progress_alive = false;

std::int64_t now_in_milliseconds() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

}  // namespace

Progress::Progress(std::string task, std::int64_t total)
    : task_(std::move(task)),
      total_(total),
      outermost_(!progress_alive.exchange(true)),
      next_showing_(now_in_milliseconds() + kQuietMilliseconds) {}

Progress::~Progress() {
  if (outermost_) {
    show_status("");
    progress_alive = false;
  }
}

void Progress::advance(std::int64_t steps) {
  if (!outermost_) {
    return;
  }
  const std::int64_t done = done_ += steps;
  const std::int64_t now = now_in_milliseconds();
  std::int64_t due = next_showing_;
  if (now >= due && next_showing_.compare_exchange_strong(due, now + kRefreshMilliseconds)) {
    show_status(task_ + ": " + std::to_string(done) + (total_ > 0 ? " of " + std::to_string(total_) : ""));
  }
}

}  // namespace vantage
