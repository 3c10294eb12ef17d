#pragma once

#include <set>
#include <string>
#include <vector>

#include "vantage/io/table_reader.h"

namespace vantage {

/// Finds the rows of totals or averages that a spreadsheet puts under a table of measurements, by their title or by
/// their arithmetic. A row may look like one by chance, so only those that no data follow count.
class SummaryRows {
 public:
  void add(const TableRow& row);

  /// The line of the first such row after the last row of data, or 0.
  [[nodiscard]] std::int64_t line() const { return line_; }

 private:
  struct Column {
    double sum = 0;
    double count = 0;
    double last = 0;  ///< Zeros aside, which trackers write where they measured nothing.
  };

  [[nodiscard]] bool has_new_title(const TableRow& row);
  [[nodiscard]] bool holds_sums_or_means(const TableRow& row) const;

  std::vector<std::optional<double>> numbers_;  ///< Of the current row.
  std::vector<Column> columns_;
  std::vector<Column> before_summary_;  ///< As they stood above `line_`.
  std::set<std::string> titles_;
  std::int64_t line_ = 0;
};

}  // namespace vantage
