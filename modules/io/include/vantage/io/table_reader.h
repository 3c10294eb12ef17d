#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vantage/core/error.h"

namespace vantage {

/// The cells of one row, without their quotes and the spaces around them.
class TableRow {
 public:
  [[nodiscard]] int size() const { return static_cast<int>(bounds_.size()) - 1; }
  /// The line of the file on which the row starts, from 1.
  [[nodiscard]] std::int64_t line() const { return line_; }
  /// Empty past the row's end.
  [[nodiscard]] std::string_view text(int column) const {
    return column < size() ? std::string_view(bytes_.data() + bounds_[column], bounds_[column + 1] - bounds_[column])
                           : std::string_view();
  }
  /// The cell's value if it is a finite number. Decimal commas are understood.
  [[nodiscard]] std::optional<double> number(int column) const;

 private:
  friend class RowSplitter;
  std::vector<char> bytes_;
  std::vector<std::uint32_t> bounds_{0};
  std::int64_t line_ = 0;
  char separator_ = ',';
};

struct TableOptions {
  /// Take a first row of numbers as data, unless they count 0, 1, 2, ... Otherwise it is always the header.
  bool header_optional = false;
  /// Deliver rows such as ",,,", which otherwise are skipped like blank lines.
  bool keep_empty_rows = false;
  /// Let a row end early, with its other cells empty, instead of refusing it.
  bool allow_short_rows = false;
  /// At the end of a table of measurements, refuse it if its last rows held totals or averages.
  bool refuse_summary_rows = false;
};

/// Reads a table row by row in constant memory. Finds the separator (comma, semicolon or tab) and skips a title above
/// the header. From a pipe, a row is delivered as soon as its line ends. Every fault is an InputError.
class TableReader {
 public:
  /// "-" is standard input.
  explicit TableReader(const std::filesystem::path& file, const TableOptions& options = {});
  ~TableReader();
  TableReader(const TableReader&) = delete;
  TableReader& operator=(const TableReader&) = delete;

  /// The file's name, for messages.
  [[nodiscard]] const std::string& name() const;
  /// Empty if the table has no header.
  [[nodiscard]] const std::vector<std::string>& header() const;
  [[nodiscard]] int columns() const;
  /// The column with this name in any letter case, and with spaces or hyphens for its underscores.
  [[nodiscard]] std::optional<int> find_column(std::string_view column_name) const;

  /// The next row, valid until the next call; null at the end.
  const TableRow* next();
  /// The rows that `next` will deliver, unchecked: `most` of them, or fewer at the end. Past the first `least`, it
  /// stops sooner than wait for a pipe. The current row is no longer valid.
  const std::deque<TableRow>& look_ahead(std::size_t least, std::size_t most);
  /// Whether `next` may have to wait for a pipe's writer, which is the moment to flush one's answers.
  [[nodiscard]] bool may_wait() const;

  /// The number in a column of the current row; anything else is an error that names the cell.
  [[nodiscard]] double number(int column) const;
  /// "FILE, line 7: cause", for the current row.
  [[nodiscard]] InputError error(std::string_view cause) const;
  /// "FILE, line 7, column 3 (NAME): cause", for the current row.
  [[nodiscard]] InputError error(int column, std::string_view cause) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vantage
