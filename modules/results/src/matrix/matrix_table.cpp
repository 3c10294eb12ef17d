#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ostream>
#include <sstream>

#include "readers.h"
#include "vantage/core/sequences.h"
#include "vantage/core/text.h"
#include "vantage/io/csv_writer.h"
#include "vantage/io/number.h"
#include "vantage/io/table_reader.h"

namespace vantage {
namespace {

std::optional<bool> sign_in(std::string_view text) {
  if (const auto truth = parse_truth(text)) {
    return truth;
  }
  std::string spelling(text);
  std::ranges::replace(spelling, ',', '.');
  return sign_of(parse_number(spelling));
}

/// Whether the table's first cell says that its first row and column hold names, whatever those look like.
bool is_corner_title(const std::string& cell) {
  constexpr std::array<std::string_view, 6> kTitles{"", "view", "image", "name", "id", "index"};
  return std::ranges::count(kTitles, to_lower(cell)) > 0;
}

/// A slip among signs must be reported as that, and not turn them all into names. 0, 1, 2, ... are names.
bool are_mostly_signs(std::span<const std::string> cells) {
  const auto signs = std::ranges::count_if(cells, [](const std::string& cell) { return sign_in(cell).has_value(); });
  return signs > 0 && (signs == std::ssize(cells) || (signs > 2 && 2 * signs > std::ssize(cells)));
}

/// The first column, unless another is titled "view" and the first is not titled as names.
int name_column(const TableReader& table) {
  return is_corner_title(table.header()[0]) ? 0 : table.find_column("view").value_or(0);
}

/// Reads the column that may hold names as text, since only all of it tells whether it does.
class SignTable {
 public:
  explicit SignTable(const std::filesystem::path& file)
      : table_(file),
        header_(table_.header()),
        name_column_(name_column(table_)),
        has_names_(is_corner_title(header_[name_column_])) {
    check_matrix_size(table_.name(), 1, table_.columns() - 1);
    const TableRow* row = table_.next();
    const bool headless = !has_names_ && are_mostly_signs(std::span(header_).subspan(header_.size() > 1 ? 1 : 0));
    for (int column = 0; column < table_.columns(); ++column) {
      const bool spacer = !headless && header_[column].empty() && row != nullptr && row->text(column).empty();
      if (column != name_column_) {
        (spacer ? spacers_ : sign_columns_).push_back(column);
      }
    }
    if (headless) {
      take_header_as_row();
    }
    for (; row != nullptr; row = table_.next()) {
      add_row(*row);
    }
  }

  NamedMatrix matrix() && {
    const auto views = static_cast<int>(names_.size());
    SignMatrix signs(views, table_.columns(), std::move(bits_));
    if (!has_names_ && are_mostly_signs(names_)) {
      for (int i = 0; i < views; ++i) {
        signs.set(i, 0, sign_or_refusal(names_[i], i, 0));
      }
      sign_columns_.insert(sign_columns_.begin(), 0);
      names_ = numbered_names('v', views);
    }
    std::vector<std::string> features = numbered_names('f', static_cast<int>(sign_columns_.size()));
    if (!header_.empty()) {
      std::ranges::transform(sign_columns_, features.begin(), [&](int column) { return header_[column]; });
    }
    return {signs.select(all_indices(views), sign_columns_), std::move(names_), std::move(features)};
  }

 private:
  [[nodiscard]] bool sign_or_refusal(const std::string& cell, int row, int column) const {
    if (const auto sign = sign_in(cell)) {
      return *sign;
    }
    throw InputError(
        fmt::format("{}, row {} of the signs, column {}: {}", table_.name(), row + 1, column + 1, not_a_sign(cell)));
  }

  std::span<std::uint64_t> begin_row(std::string_view name) {
    names_.emplace_back(name);
    check_matrix_size(table_.name(), std::ssize(names_), table_.columns() - 1);
    bits_.resize(bits_.size() + words_for(table_.columns()));
    return std::span(bits_).last(words_for(table_.columns()));
  }

  void take_header_as_row() {
    const auto bits = begin_row(header_[0]);
    for (const int column : sign_columns_) {
      set_bit(bits, column, sign_or_refusal(header_[column], 0, column));
    }
    header_.clear();
  }

  void add_row(const TableRow& row) {
    const auto bits = begin_row(row.text(name_column_));
    for (const int column : sign_columns_) {
      const std::string_view cell = row.text(column);
      const std::optional<bool> sign = cell == "1" || cell == "-1" || cell == "0" ? cell == "1" : sign_in(cell);
      if (!sign) {
        throw table_.error(column, fmt::format("in row {}, {}", in_quotes(names_.back()), not_a_sign(cell)));
      }
      set_bit(bits, column, *sign);
    }
    for (const int column : spacers_) {
      if (!row.text(column).empty()) {
        throw table_.error(column, "the column has no name and starts empty, but this cell is filled");
      }
    }
  }

  TableReader table_;
  std::vector<std::string> header_;  ///< Empty if the first row holds signs.
  int name_column_;
  bool has_names_;  ///< Known from that column's title.
  std::vector<int> sign_columns_;
  std::vector<int> spacers_;  ///< Empty columns.
  std::vector<std::string> names_;
  std::vector<std::uint64_t> bits_;  ///< A bit for every column of the table.
};

}  // namespace

NamedMatrix read_matrix_table(const std::filesystem::path& file) { return SignTable(file).matrix(); }

void write_matrix_csv(std::ostream& out, const NamedMatrix& matrix) {
  CsvWriter(out).cell("view").cells(matrix.features).end_row();
  // Signs need no quoting, and an image run writes millions of them, so they bypass the writer.
  std::ostringstream name;
  std::string signs(3 * matrix.features.size() + 1, '\0');
  for (int i = 0; i < matrix.signs.views(); ++i) {
    name.str("");
    CsvWriter(name).row(matrix.views[i]);
    const Bits row = matrix.signs.row(i);
    char* end = signs.data();
    for (int j = 0, features = matrix.signs.features(); j < features; ++j) {
      const bool seen = test_bit(row, j);
      std::memcpy(end, seen ? ",1\n" : ",-1", 4);
      end += seen ? 2 : 3;
    }
    out << name.view().substr(0, name.view().size() - 1) << std::string_view(signs.data(), end) << '\n';
  }
}

}  // namespace vantage
