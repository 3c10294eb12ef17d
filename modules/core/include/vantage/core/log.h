#pragma once

#include <string_view>

namespace vantage {

enum class LogLevel { kDebug, kInfo, kWarning, kError };

/// The least level that reaches standard error; kWarning until set. Progress is shown from kInfo down.
void set_log_level(LogLevel level);

void log_debug(std::string_view message);
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

/// Shows `text` on a terminal's last line until the next message or status. Empty text clears it.
void show_status(std::string_view text);

}  // namespace vantage
