#include "vantage/io/table_reader.h"

#include <fmt/core.h>

#include "summary_rows.h"
#include "table_opening.h"
#include "vantage/core/text.h"
#include "vantage/io/number.h"

namespace vantage {
namespace {

/// Whether the comma could also group thousands, as in 1,234.
bool may_group_thousands(std::string_view text, std::size_t comma) {
  const std::size_t first = text.find_first_not_of("+-");
  return text.size() - comma == 4 && comma > first && comma - first <= 3 && text[first] != '0';
}

}  // namespace

std::optional<double> TableRow::number(int column) const {
  const std::string_view cell = text(column);
  if (const auto value = parse_number(cell)) {
    return value;
  }
  const std::size_t comma = cell.find(',');
  if (comma == std::string_view::npos || (separator_ == ',' && may_group_thousands(cell, comma))) {
    return std::nullopt;
  }
  std::string pointed(cell);
  pointed[comma] = '.';
  return parse_number(pointed);
}

struct TableReader::State {
  State(const std::filesystem::path& file, const TableOptions& table_options)
      : options(table_options), source(file), opening(open_table(source, options)) {}

  /// The rows read while opening, then the rest of the file.
  const TableRow* next_row() {
    if (!opening.rows.empty()) {
      held = std::move(opening.rows.front());
      opening.rows.pop_front();
      return &held;
    }
    return read_row();
  }

  const TableRow* read_row() {
    RowSplitter& splitter = *opening.splitter;
    while (splitter.fault().empty()) {
      const std::string_view piece = source.next();
      if (splitter.feed(piece, source.line())) {
        return &splitter.row();
      }
      if (piece.empty() && splitter.fault().empty()) {
        return nullptr;
      }
    }
    throw InputError(fmt::format("{}, line {}: {}", source.name(), splitter.row().line(), splitter.fault()));
  }

  TableOptions options;
  LineSource source;
  TableOpening opening;
  SummaryRows summaries;
  TableRow held;
  const TableRow* row = &held;
  std::vector<std::string> header;
  int columns = 0;
};

TableReader::TableReader(const std::filesystem::path& file, const TableOptions& options)
    : state_(std::make_unique<State>(file, options)) {
  const TableRow* first = state_->next_row();
  if (first == nullptr || (filled_width(*first) == 0 && !(options.header_optional && options.keep_empty_rows))) {
    throw InputError(name() + " is empty");
  }
  if (options.header_optional && !is_header(*first)) {
    state_->columns = filled_width(*first) > 0 ? first->size() : 0;
    state_->opening.rows.push_front(*first);
    return;
  }
  state_->columns = filled_width(*first);
  for (int column = 0; column < state_->columns; ++column) {
    state_->header.emplace_back(first->text(column));
  }
}

TableReader::~TableReader() = default;

const std::string& TableReader::name() const { return state_->source.name(); }

const std::vector<std::string>& TableReader::header() const { return state_->header; }

int TableReader::columns() const { return state_->columns; }

std::optional<int> TableReader::find_column(std::string_view column_name) const {
  const auto plain = [](std::string_view title) {
    std::string words = to_lower(title);
    std::ranges::replace_if(
        words, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    return words;
  };
  const std::string wanted = plain(column_name);
  for (int column = 0; column < std::ssize(header()); ++column) {
    if (plain(header()[column]) == wanted) {
      return column;
    }
  }
  return std::nullopt;
}

const TableRow* TableReader::next() {
  while (const TableRow* row = state_->next_row()) {
    state_->row = row;
    const int width = filled_width(*row);
    if (width == 0 && !state_->options.keep_empty_rows) {
      continue;
    }
    if (width > 0 && columns() == 0) {  // Empty rows came first, and they may be of any width.
      state_->columns = row->size();
    }
    if (width > columns() || (width > 0 && row->size() < columns() && !state_->options.allow_short_rows)) {
      const int cells = width > columns() ? width : row->size();
      throw error(std::min(cells, columns()), fmt::format("the row that starts with {} has {} cells, not {}",
                                                          in_quotes(row->text(0)), cells, columns()));
    }
    if (state_->options.refuse_summary_rows) {
      state_->summaries.add(*row);
    }
    return row;
  }
  if (const std::int64_t line = state_->summaries.line(); line > 0) {
    throw InputError(
        fmt::format("{}, line {}: this row sums up those above it, and is not data; delete it", name(), line));
  }
  return nullptr;
}

const std::deque<TableRow>& TableReader::look_ahead(std::size_t least, std::size_t most) {
  std::deque<TableRow>& rows = state_->opening.rows;
  while (rows.size() < least || (rows.size() < most && state_->source.holds_a_line())) {
    const TableRow* row = state_->read_row();
    if (row == nullptr) {
      break;
    }
    rows.push_back(*row);
  }
  return rows;
}

bool TableReader::may_wait() const { return state_->opening.rows.empty() && !state_->source.holds_a_line(); }

double TableReader::number(int column) const {
  if (const auto value = state_->row->number(column)) {
    return *value;
  }
  const std::string_view cell = state_->row->text(column);
  throw error(column, cell.empty() ? "the cell is empty" : in_quotes(cell) + " is not a number");
}

InputError TableReader::error(std::string_view cause) const {
  return InputError(fmt::format("{}, line {}: {}", name(), state_->row->line(), cause));
}

InputError TableReader::error(int column, std::string_view cause) const {
  const std::string title = column < std::ssize(header()) ? " (" + in_quotes(header()[column]) + ")" : "";
  return InputError(fmt::format("{}, line {}, column {}{}: {}", name(), state_->row->line(), column + 1, title, cause));
}

}  // namespace vantage
