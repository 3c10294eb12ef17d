#include "summary_rows.h"

#include <algorithm>
#include <cmath>

#include "vantage/io/number.h"
#include "vantage/io/summary_title.h"

namespace vantage {
namespace {

/// Fewer numbers than this make a note, not a row of data, and are no evidence of arithmetic.
constexpr int kLeastNumbers = 3;
/// A measurement that hardly changes equals its own mean. So a cell is evidence only if it lies this many rounding
/// errors from the cell above.
constexpr double kLeastChange = 5;
/// Not all of them, since an index or a numbered label need not be summed.
constexpr double kLeastAgreeingShare = 2.0 / 3;
/// Relative. Trackers' tables are often summed in single precision.
constexpr double kSummingError = 1e-5;

/// Half a unit of the last digit that is written.
double rounding_error(std::string_view number) {
  const std::size_t end = std::min(number.find_first_of("eE"), number.size());
  const std::size_t mark = std::min(number.find_first_of(".,"), end - 1);
  const double exponent = end < number.size() ? parse_number(number.substr(end + 1)).value_or(0) : 0;
  return std::pow(10, exponent - static_cast<double>(end - mark - 1)) / 2;
}

struct Agreement {
  int telling = 0;
  int agreeing = 0;

  void weigh(double value, double expected, double above, double error) {
    if (std::abs(value - above) > kLeastChange * error) {
      ++telling;
      agreeing += static_cast<int>(std::abs(value - expected) <= error);
    }
  }

  [[nodiscard]] bool holds() const { return agreeing >= kLeastNumbers && agreeing >= kLeastAgreeingShare * telling; }
};

}  // namespace

/// A title that comes twice is a label or somebody's name.
bool SummaryRows::has_new_title(const TableRow& row) {
  bool found = false;
  for (int column = 0; column < row.size(); ++column) {
    found |= !numbers_[column] && is_summary_title(row.text(column)) && titles_.emplace(row.text(column)).second;
  }
  return found;
}

bool SummaryRows::holds_sums_or_means(const TableRow& row) const {
  Agreement sums;
  Agreement means;
  const std::vector<Column>& above = line_ > 0 ? before_summary_ : columns_;
  for (int i = 0; i < row.size() && i < std::ssize(above); ++i) {
    const Column& column = above[i];
    if (const std::optional<double> value = numbers_[i]; value && *value != 0 && column.count > 1) {
      const double error = rounding_error(row.text(i));
      const double summing = kSummingError * std::abs(*value);
      // A sheet adds up its exact values, and may save them rounded.
      sums.weigh(*value, column.sum, column.last, summing + error * (1 + std::sqrt(column.count)));
      means.weigh(*value, column.sum / column.count, column.last, summing + error * (1 + 1 / std::sqrt(column.count)));
    }
  }
  return sums.holds() || means.holds();
}

void SummaryRows::add(const TableRow& row) {
  numbers_.resize(row.size());
  int count = 0;
  for (int column = 0; column < row.size(); ++column) {
    numbers_[column] = row.number(column);
    count += static_cast<int>(numbers_[column].has_value());
  }
  if ((has_new_title(row) && !columns_.empty()) || holds_sums_or_means(row)) {
    line_ = line_ > 0 ? line_ : row.line();
    // An average may follow the total, and leaves it out.
    before_summary_ = before_summary_.empty() ? columns_ : before_summary_;
  } else if (count >= kLeastNumbers) {
    line_ = 0;
    before_summary_.clear();
  }
  columns_.resize(std::max(columns_.size(), numbers_.size()));
  for (int i = 0; i < row.size(); ++i) {
    if (const std::optional<double> value = numbers_[i]) {
      columns_[i] = {columns_[i].sum + *value, columns_[i].count + 1, *value != 0 ? *value : columns_[i].last};
    }
  }
}

}  // namespace vantage
