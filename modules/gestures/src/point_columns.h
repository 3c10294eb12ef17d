#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vantage/correspondence/observation.h"
#include "vantage/gestures/hand_points.h"
#include "vantage/io/table_reader.h"

namespace vantage {

/// What the columns of a table of points mean.
struct PointColumns {
  struct Point {
    /// In lower case. An unnamed point is called p1, p2, ...
    std::string name;
    bool named = true;
    std::array<int, 3> columns = {-1, -1, -1};
    /// The slot that it is known to fill, once the table is tied to a model.
    int slot = kAnyType;
  };

  int axes = 2;
  std::optional<Point> wrist;
  std::vector<Point> points;
  std::optional<int> label;
  std::optional<int> subject;

  /// Of MediaPipe's 21 landmarks, only the wrist and the fingertips are kept.
  /// A table without a header is judged by its `first_row`.
  PointColumns(const TableReader& table, const TableRow* first_row, const std::string& wrist_name);

  /// The hand in `row`, which is the table's current one.
  HandPoints read(const TableReader& table, const TableRow& row) const;
};

/// A table of points, opened and understood.
class PointTable {
 public:
  PointTable(const std::filesystem::path& file, const std::string& wrist_name)
      : reader_(file, {.header_optional = true, .keep_empty_rows = true, .allow_short_rows = true}),
        peeked_(reader_.header().empty() ? reader_.next() : nullptr),
        columns_(reader_, peeked_, wrist_name) {}

  const TableReader& reader() const { return reader_; }
  PointColumns& columns() { return columns_; }
  /// Null at the end.
  const TableRow* next() { return peeked_ != nullptr ? std::exchange(peeked_, nullptr) : reader_.next(); }

 private:
  TableReader reader_;
  const TableRow* peeked_;
  PointColumns columns_;
};

}  // namespace vantage
