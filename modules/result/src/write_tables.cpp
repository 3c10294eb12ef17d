#include <array>

#include "vantage/core/parallel.h"
#include "vantage/io/csv_writer.h"
#include "vantage/result/write.h"
#include "vantage/visibility/model.h"

namespace vantage {
namespace {

void write_view_rows(std::ostream& out, const Result& result) {
  CsvWriter table(out);
  table.row("image", "status", "rank", "angle", "x", "y", "z", "cell", "confidence", "error_score", "roll", "training",
            "duplicate_of", "true_angle", "width", "height", "detail");
  constexpr std::array<std::string_view, 10> kNoPlacement{};
  for (int rank = 0; const ViewResult& view : result.views) {
    table.cell(view.image).cell(view.status);
    if (view.placed()) {
      table.cell(rank++).cell(view.angle).cells(view.viewpoint).cell(view.cell).cell(view.confidence);
      table.cell(view.error_score).cell(view.roll).cell(view.training);
    } else {
      table.cells(kNoPlacement);
    }
    table.cell(view.duplicate_of < 0 ? "" : result.views[view.duplicate_of].image);
    view.true_angle ? table.cell(*view.true_angle) : table.cell("");
    view.width > 0 ? table.cell(view.width).cell(view.height) : table.cell("").cell("");
    table.row(view.detail);
  }
}

void write_feature_rows(std::ostream& out, const Result& result) {
  CsvWriter table(out);
  table.row("feature", "x", "y", "z", "threshold");
  for (const FeatureResult& feature : result.features) {
    table.cell(feature.name).cells(feature.normal).row(feature.threshold);
  }
}

void write_error_rows(std::ostream& out, const Result& result) {
  CsvWriter table(out);
  table.row("image", "feature", "kind", "x", "y", "score");
  const auto tenths = [](float pixels) { return std::rint(pixels * 10) / 10; };
  for (const Inconsistency& error : result.errors) {
    table.row(result.views[error.view].image, result.features[error.feature].name, error_kind_name(error.kind),
              tenths(error.at.x), tenths(error.at.y), static_cast<float>(error.score));
  }
}

}  // namespace

void write_result_tables(OutputFolder& folder, const Result& result) {
  folder.write("views.csv", [&](std::ostream& out) { write_view_rows(out, result); });
  folder.write("features.csv", [&](std::ostream& out) { write_feature_rows(out, result); });
  folder.write("errors.csv", [&](std::ostream& out) { write_error_rows(out, result); });
}

}  // namespace vantage
