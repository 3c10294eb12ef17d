#include "tables.h"

#include <algorithm>
#include <cmath>

#include "printed_degrees.h"
#include "vantage/core/sequences.h"
#include "vantage/io/csv_writer.h"
#include "vantage/visibility/inference.h"

namespace vantage {
namespace {

double thousandths(double value) { return std::rint(value * 1000) / 1000; }

/// 1 when a row has four standard deviations more errors than independent flips at the matrix's rate would give it.
double row_error_score(int errors, int features, double rate) {
  return std::max(0.0, errors - features * rate) / (4 * std::sqrt(features * rate * (1 - rate) + 0.25));
}

std::vector<std::string> names_at(const std::vector<std::string>& names, const std::vector<int>& indices) {
  return each_of(indices, [&](int index) { return names[index]; });
}

}  // namespace

int write_views(OutputFolder& folder, const NamedMatrix& input, const VisibilityModel& model, const SignMatrix& visible,
                const std::vector<int>& order) {
  const double rate =
      static_cast<double>(hamming_distance(input.signs, visible)) / static_cast<double>(visible.entries());
  const std::vector<int> classes = row_classes(visible);
  std::vector<int> cell_of_class(classes.size(), -1);
  int cells = 0;
  folder.write("views.csv", [&](std::ostream& out) {
    CsvWriter table(out);
    table.row("image", "status", "rank", "angle", "x", "y", "z", "cell", "confidence", "error_score", "spurious",
              "missed");
    for (int rank = 0; const int view : order) {
      int& cell = cell_of_class[classes[view]];
      cell = cell < 0 ? cells++ : cell;
      const int seen = count_bits(input.signs.row(view));
      const int expected = count_bits(visible.row(view));
      const int errors = hamming_distance(input.signs.row(view), visible.row(view));
      const Viewpoint& v = model.viewpoints[view];
      table.cell(input.views[view])
          .cell("placed")
          .cell(rank++)
          .cell(printed_azimuth(azimuth_of(v)))
          .cells(v)
          .cell(cell);
      table.cell(thousandths(1 - errors / std::max<double>(1, seen + expected)));
      table.row(thousandths(row_error_score(errors, visible.features(), rate)), (errors + seen - expected) / 2,
                (errors - seen + expected) / 2);
    }
  });
  return cells;
}

void write_flips(OutputFolder& folder, const NamedMatrix& input, const VisibilityModel& model,
                 const SignMatrix& visible) {
  folder.write("errors.csv", [&](std::ostream& out) {
    CsvWriter table(out);
    table.row("image", "feature", "kind", "x", "y", "score");
    std::vector<std::uint64_t> flipped(words_for(visible.features()));
    for (int i = 0; i < visible.views(); ++i) {
      std::ranges::transform(visible.row(i), input.signs.row(i), flipped.begin(), std::bit_xor());
      for_each_bit(flipped, [&](int j) {
        const double depth = to_degrees(std::abs(model.features[j].depth(model.viewpoints[i])));
        table.row(input.views[i], input.features[j], visible.get(i, j) ? "missed" : "spurious", "", "",
                  thousandths(depth));
      });
    }
  });
}

void write_arc_ends(OutputFolder& folder, const NamedMatrix& input, const VisibilityModel& model) {
  folder.write("arc_ends.csv", [&](std::ostream& out) {
    CsvWriter table(out);
    table.row("rank", "feature", "end", "angle");
    for (int rank = 0; const ArcEnd& end : arc_ends(model.features)) {
      table.row(rank++, input.features[end.feature], end.enters ? "appears" : "disappears", printed_azimuth(end.angle));
    }
  });
}

void write_conflict(OutputFolder& folder, const NamedMatrix& input, const Conflict& conflict) {
  folder.write("conflict.csv", [&](std::ostream& out) {
    write_matrix_csv(out, {input.signs.select(conflict.views, conflict.features), names_at(input.views, conflict.views),
                           names_at(input.features, conflict.features)});
  });
}

}  // namespace vantage
