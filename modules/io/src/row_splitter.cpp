#include "row_splitter.h"

#include "formula.h"

namespace vantage {

RowSplitter::RowSplitter(char separator) {
  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
  csv_set_blk_size(&parser_, 1 << 16);
  row_.separator_ = separator;
}

RowSplitter::~RowSplitter() { csv_free(&parser_); }

bool RowSplitter::feed(std::string_view piece, std::int64_t line) {
  constexpr std::size_t kMostRowBytes = 32 << 20;
  if (complete_) {
    complete_ = false;
    row_bytes_ = 0;
    row_.bytes_.clear();
    row_.bounds_.resize(1);
    row_.line_ = line;
  }
  row_bytes_ += piece.size();
  if (row_bytes_ > kMostRowBytes) {
    fault_ = "the row is longer than the limit of 32 MiB, or a quote in it is never closed";
  } else if (piece.empty()) {
    // libcsv reports an open quote only in strict mode, which would also refuse a cell such as: 12" table
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser_, on_cell, on_row_end, this) != 0) {
      fault_ = "a quote is never closed";
    }
  } else if (csv_parse(&parser_, piece.data(), piece.size(), on_cell, on_row_end, this) != piece.size()) {
    fault_ = csv_strerror(csv_error(&parser_));
  }
  return complete_ && row_.size() > 0;
}

void RowSplitter::on_cell(void* data, std::size_t size, void* splitter) {
  TableRow& row = static_cast<RowSplitter*>(splitter)->row_;
  std::string_view cell(static_cast<const char*>(data), size);
  if (cell.starts_with('\'') && looks_like_formula(cell)) {
    cell.remove_prefix(1);
  }
  // Most cells are a byte or two, for which this is faster than insert.
  for (const char byte : cell) {
    row.bytes_.push_back(byte);
  }
  row.bounds_.push_back(row.bytes_.size());
}

void RowSplitter::on_row_end(int /*terminator*/, void* splitter) {
  static_cast<RowSplitter*>(splitter)->complete_ = true;
}

}  // namespace vantage
