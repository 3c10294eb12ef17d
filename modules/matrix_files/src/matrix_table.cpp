#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ostream>
#include <sstream>

#include "readers.h"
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

/// Gathers a table with every column as a feature, until it is known whether the first one holds names.
class SignTable {
 public:
  explicit SignTable(const std::filesystem::path& file)
      : table_(file), header_(table_.header()), has_names_(is_corner_title(header_[0])) {
    check_matrix_size(table_.name(), 1, table_.columns() - 1);
    if (!has_names_ && are_mostly_signs(std::span(header_).subspan(header_.size() > 1 ? 1 : 0))) {
      take_header_as_row();
    }
    while (const TableRow* row = table_.next()) {
      add_row(*row);
    }
  }

  NamedMatrix matrix() && {
    const auto views = static_cast<int>(first_cells_.size());
    SignMatrix signs(views, table_.columns(), std::move(bits_));
    std::vector<int> features = all_indices(table_.columns());
    if (has_names_ || !are_mostly_signs(first_cells_)) {
      features.erase(features.begin());
      signs = signs.select(all_indices(views), features);
    } else {
      for (int i = 0; i < views; ++i) {
        signs.set(i, 0, sign_or_refusal(first_cells_[i], i, 0));
      }
      first_cells_ = numbered_names('v', views);
    }
    auto names = header_.empty() ? numbered_names('f', signs.features())
                                 : std::vector(header_.end() - signs.features(), header_.end());
    return {std::move(signs), std::move(first_cells_), std::move(names)};
  }

 private:
  [[nodiscard]] bool sign_or_refusal(const std::string& cell, int row, int column) const {
    if (const auto sign = sign_in(cell)) {
      return *sign;
    }
    throw InputError(
        fmt::format("{}, row {} of the signs, column {}: {}", table_.name(), row + 1, column + 1, not_a_sign(cell)));
  }

  std::span<std::uint64_t> begin_row(std::string_view first_cell) {
    first_cells_.emplace_back(first_cell);
    check_matrix_size(table_.name(), std::ssize(first_cells_), table_.columns() - 1);
    bits_.resize(bits_.size() + words_for(table_.columns()));
    return std::span(bits_).last(words_for(table_.columns()));
  }

  void take_header_as_row() {
    const auto bits = begin_row(header_[0]);
    for (int column = 1; column < table_.columns(); ++column) {
      set_bit(bits, column, sign_or_refusal(header_[column], 0, column));
    }
    header_.clear();
  }

  void add_row(const TableRow& row) {
    const auto bits = begin_row(row.text(0));
    for (int column = 1, columns = table_.columns(); column < columns; ++column) {
      const std::string_view cell = row.text(column);
      const std::optional<bool> sign = cell == "1" || cell == "-1" || cell == "0" ? cell == "1" : sign_in(cell);
      if (!sign) {
        throw table_.error(column, fmt::format("in row {}, {}", in_quotes(row.text(0)), not_a_sign(cell)));
      }
      set_bit(bits, column, *sign);
    }
  }

  TableReader table_;
  std::vector<std::string> header_;  ///< Empty if the first row holds signs.
  bool has_names_;
  std::vector<std::string> first_cells_;
  std::vector<std::uint64_t> bits_;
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
