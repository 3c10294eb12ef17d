#include "vantage/core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <string>

namespace vantage {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("vantage", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%n: %l: %v");
    made.set_level(spdlog::level::warn);
    return made;
  }();
  return instance;
}

void write_log(spdlog::level::level_enum level, std::string_view message) {
  if (!logger().should_log(level)) {
    return;
  }
  // A file name may hold a line break or a terminal's escape sequence.
  std::string line(message);
  for (char& byte : line) {
    byte = static_cast<unsigned char>(byte) < ' ' ? '?' : byte;
  }
  show_status("");
  logger().log(level, spdlog::string_view_t(line));
}

}  // namespace

void set_log_level(LogLevel level) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  logger().set_level(kLevels.at(static_cast<int>(level)));
}

void log_debug(std::string_view message) { write_log(spdlog::level::debug, message); }
void log_info(std::string_view message) { write_log(spdlog::level::info, message); }
void log_warning(std::string_view message) { write_log(spdlog::level::warn, message); }
void log_error(std::string_view message) { write_log(spdlog::level::err, message); }

void show_status(std::string_view text) {
  static const bool on_terminal = ::isatty(STDERR_FILENO) != 0;
  static std::atomic<bool> shown = false;
  if (on_terminal && logger().should_log(spdlog::level::info) && (shown.exchange(!text.empty()) || !text.empty())) {
    std::fputs(("\r" + std::string(text) + "\x1b[K").c_str(), stderr);
  }
}

}  // namespace vantage
