#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace vantage {

class LineSource;

/// Reads text that is not a table, line by line in constant memory. Every fault is an InputError.
class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& file);
  ~LineReader();
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  /// The next line that is not empty, without its ending, and valid until the next call.
  std::optional<std::string_view> next();
  /// The file's name and the number of that line, for messages.
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] std::int64_t line() const;

 private:
  std::unique_ptr<LineSource> source_;
  std::string text_;
};

}  // namespace vantage
