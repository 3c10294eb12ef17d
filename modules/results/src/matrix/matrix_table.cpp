#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ostream>
#include <sstream>

#include "readers.h"
#include "vantage/core/log.h"
#include "vantage/core/sequences.h"
#include "vantage/core/text.h"
#include "vantage/io/csv_writer.h"
#include "vantage/io/number.h"
#include "vantage/io/summary_title.h"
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

/// Whether the last row is the sum or the mean of those above it, with "not seen" as either 0 or -1.
bool ends_in_sums_or_means(const SignMatrix& signs) {
  const int above = signs.views() - 1;
  bool sums_of_ones = above > 1;
  bool sums_of_signs = above > 1;
  bool means = above > 1;
  for (int column = 0; column < signs.features() && (sums_of_ones || sums_of_signs || means); ++column) {
    int seen = 0;
    for (int view = 0; view < above; ++view) {
      seen += static_cast<int>(test_bit(signs.row(view), column));
    }
    const bool last = test_bit(signs.row(above), column);
    const int balance = 2 * seen - above;
    sums_of_ones &= seen == (last ? 1 : 0);
    sums_of_signs &= last ? balance == 1 : balance == 0 || balance == -1;
    means &= last ? seen == above : balance == 0 || seen == 0;
  }
  return sums_of_ones || sums_of_signs || means;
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
    NamedMatrix matrix{signs.select(all_indices(views), sign_columns_), std::move(names_), std::move(features)};
    refuse_summaries(matrix);
    return matrix;
  }

 private:
  /// Totals can all be 1, 0 or -1 and so pass for signs. A true view may equal them too, so arithmetic alone only
  /// warns.
  void refuse_summaries(const NamedMatrix& matrix) const {
    if (matrix.features.size() > 1 && is_summary_title(matrix.features.back())) {
      throw InputError(fmt::format("{}: the last column, {}, seems to sum up the others; delete it, or rename it",
                                   table_.name(), in_quotes(matrix.features.back())));
    }
    if (matrix.views.size() < 2) {
      return;
    }
    const std::string& name = matrix.views.back();
    const bool titled = is_summary_title(name) || (name.empty() && std::ranges::count(matrix.views, "") == 1);
    const bool adds_up = ends_in_sums_or_means(matrix.signs);
    const std::string row = fmt::format("{}, line {}: the last row{}", table_.name(), last_line_,
                                        name.empty() ? " has no name and" : ", " + in_quotes(name) + ",");
    if (titled || (adds_up && brings_zero_)) {
      throw InputError(row + " seems to sum up those above it; delete it, or name and spell it like a view");
    }
    if (adds_up) {
      log_warning(row + " equals the sum or the mean of those above it; delete it unless it is a view");
    }
  }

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
    bool has_zero = false;
    bool has_minus = false;
    for (const int column : sign_columns_) {
      const std::string_view cell = row.text(column);
      const std::optional<bool> sign = cell == "1" || cell == "-1" || cell == "0" ? cell == "1" : sign_in(cell);
      if (!sign) {
        throw table_.error(column, fmt::format("in row {}, {}", in_quotes(names_.back()), not_a_sign(cell)));
      }
      set_bit(bits, column, *sign);
      has_zero |= cell.front() == '0';
      has_minus |= cell.front() == '-';
    }
    brings_zero_ = has_zero && has_minus_ && !has_zero_;
    has_zero_ |= has_zero;
    has_minus_ |= has_minus;
    last_line_ = row.line();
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
  std::int64_t last_line_ = 0;
  bool has_minus_ = false;
  bool has_zero_ = false;
  bool brings_zero_ = false;  ///< Whether the last row is the first to write 0, under rows that write -1.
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
