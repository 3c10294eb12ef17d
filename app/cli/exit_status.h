#pragma once

#include <functional>

namespace vantage {

inline constexpr int kExitDone = 0;
inline constexpr int kExitAnswerIsNo = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitInternalError = 3;

/// What `job` returns; or, if it throws, the status for that, after one line in the log.
int exit_status_of(const std::function<int()>& job);

}  // namespace vantage
