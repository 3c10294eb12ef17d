#pragma once

#include <csv.h>

#include <cstdint>
#include <string_view>

#include "vantage/io/table_reader.h"

namespace vantage {

/// Turns text into rows under one separator.
class RowSplitter {
 public:
  explicit RowSplitter(char separator);
  ~RowSplitter();
  RowSplitter(const RowSplitter&) = delete;
  RowSplitter& operator=(const RowSplitter&) = delete;

  /// Takes a piece from a LineSource, the empty last one included. True if that completes `row`.
  bool feed(std::string_view piece, std::int64_t line);
  [[nodiscard]] const TableRow& row() const { return row_; }
  /// Why the row that is being read can never be completed, or empty.
  [[nodiscard]] std::string_view fault() const { return fault_; }

 private:
  static void on_cell(void* data, std::size_t size, void* splitter);
  static void on_row_end(int terminator, void* splitter);

  csv_parser parser_{};
  TableRow row_;
  std::size_t row_bytes_ = 0;
  bool complete_ = true;
  std::string_view fault_;
};

}  // namespace vantage
