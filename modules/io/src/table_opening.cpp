#include "table_opening.h"

#include <algorithm>
#include <array>
#include <utility>

#include "vantage/io/number.h"

namespace vantage {
namespace {

constexpr std::size_t kMostOpeningRows = 50;

struct CellCounts {
  int numbers = 0;
  int words = 0;

  [[nodiscard]] int filled() const { return numbers + words; }
};

CellCounts count_cells(const TableRow& row, int first_column = 0) {
  CellCounts counts;
  for (int column = first_column; column < row.size(); ++column) {
    if (row.number(column)) {
      ++counts.numbers;
    } else if (!is_missing(row.text(column))) {
      ++counts.words;
    }
  }
  return counts;
}

/// Whether the last row is mostly numbers, or stands under a full row of names and has none of its own.
bool reached_data(const std::deque<TableRow>& rows) {
  const CellCounts last = count_cells(rows.back());
  if (last.numbers > 2 && last.numbers > last.words) {
    return true;
  }
  if (rows.size() < 2) {
    return false;
  }
  const TableRow& above = rows[rows.size() - 2];
  const int names = count_cells(above).filled();
  const bool under_header = names > 2 && names + 1 >= above.size() && above.size() == rows.back().size();
  return rows.size() >= kMostOpeningRows || (under_header && (last.numbers > 0 || last.words < 2));
}

/// The right separator finds the most numbers in a row, or else the most cells.
std::pair<int, int> plausibility(const TableOpening& opening) {
  int numbers = 0;
  int cells = 0;
  for (const TableRow& row : opening.rows) {
    numbers = std::max(numbers, count_cells(row).numbers);
    // A decimal comma adds cells to a row of data, but not to a header.
    cells = std::max(cells, is_header(row) ? row.size() : 0);
  }
  return {numbers, cells};
}

/// The table starts at its header, which is the first of the fullest rows of words, or else at its first numbers.
void drop_title(std::deque<TableRow>& rows) {
  int widest = 0;
  for (const TableRow& row : rows) {
    widest = std::max(widest, filled_width(row));
  }
  auto start = rows.begin();
  int most_filled = 0;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const CellCounts counts = count_cells(*row);
    const bool wide = counts.filled() > 1 || (widest <= 2 && filled_width(*row) == widest);
    if (wide && (counts.filled() > most_filled) && (most_filled == 0 || is_header(*row) || 2 * most_filled < widest)) {
      start = row;
      most_filled = counts.filled();
    }
  }
  rows.erase(rows.begin(), start);
}

}  // namespace

TableOpening open_table(LineSource& source) {
  // In a tie the comma comes last, because it may be a decimal mark.
  std::array<TableOpening, 3> openings{{{std::make_unique<RowSplitter>('\t'), {}},
                                        {std::make_unique<RowSplitter>(';'), {}},
                                        {std::make_unique<RowSplitter>(','), {}}}};
  for (bool done = false; !done;) {
    const std::string_view piece = source.next();
    done = piece.empty();
    for (auto& [splitter, rows] : openings) {
      if (splitter->feed(piece, source.line())) {
        rows.push_back(splitter->row());
        done = done || reached_data(rows);
      }
      done = done || !splitter->fault().empty();
    }
  }
  TableOpening& best = *std::ranges::max_element(openings, {}, plausibility);
  drop_title(best.rows);
  return std::move(best);
}

bool is_header(const TableRow& row) {
  // The first cell of a row of data may be its name.
  const CellCounts counts = count_cells(row, row.size() > 1 ? 1 : 0);
  if (counts.words >= counts.numbers) {
    return counts.words > 0;
  }
  // pandas numbers the columns that have no name.
  const int width = filled_width(row);
  const double second = row.number(1).value_or(-1);
  bool counts_up = width > 3 && (second == 0 || second == 1);
  for (int column = 2; counts_up && column < width; ++column) {
    counts_up = row.number(column) == second + column - 1;
  }
  return counts_up;
}

int filled_width(const TableRow& row) {
  int width = row.size();
  while (width > 0 && row.text(width - 1).empty()) {
    --width;
  }
  return width;
}

}  // namespace vantage
