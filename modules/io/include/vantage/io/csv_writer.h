#pragma once

#include <array>
#include <charconv>
#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>

namespace vantage {

/// Writes comma-separated rows. Numbers get the fewest digits that read back exactly. Text that a spreadsheet would run
/// as a formula gets a leading apostrophe, which TableReader takes off again.
class CsvWriter {
 public:
  explicit CsvWriter(std::ostream& out) : out_(out) {}

  CsvWriter& cell(std::string_view text);

  template <typename Number>
  requires std::is_arithmetic_v<Number> CsvWriter& cell(Number value) {
    std::array<char, 32> digits{};
    // Unary plus makes bool and 8-bit values print as integers.
    line_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), +value).ptr);
    line_ += ',';
    return *this;
  }

  template <typename Range>
  CsvWriter& cells(const Range& values) {
    for (const auto& value : values) {
      cell(value);
    }
    return *this;
  }

  void end_row();

  /// Adds these cells and ends the row.
  template <typename... Values>
  void row(const Values&... values) {
    (cell(values), ...);
    end_row();
  }

 private:
  std::ostream& out_;
  std::string line_;
};

}  // namespace vantage
