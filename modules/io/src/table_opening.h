#pragma once

#include <deque>
#include <memory>

#include "line_source.h"
#include "row_splitter.h"

namespace vantage {

/// The top of a table under one separator.
struct TableOpening {
  std::unique_ptr<RowSplitter> splitter;
  std::deque<TableRow> rows;
};

/// Reads no further than the first row of data, chooses the separator, and drops the rows above the table.
TableOpening open_table(LineSource& source, const TableOptions& options);

/// Whether a table's first row names its columns.
bool is_header(const TableRow& row);

/// The number of cells up to the last that is not empty.
int filled_width(const TableRow& row);

}  // namespace vantage
