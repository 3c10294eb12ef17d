#include <array>

#include "vantage/core/parallel.h"
#include "vantage/io/csv_writer.h"
#include "vantage/results/defects.h"
#include "vantage/results/errors.h"
#include "vantage/results/matrix/matrix_files.h"
#include "vantage/results/original_files.h"
#include "vantage/results/scene_io.h"
#include "vantage/results/write.h"

namespace vantage {
namespace {

void write_view_rows(std::ostream& out, const Result& result) {
  CsvWriter table(out);
  table.row("image", "status", "rank", "angle", "x", "y", "z", "cell", "confidence", "error_score", "roll", "training",
            "duplicate_of", "true_angle", "width", "height", "detail", "seconds", "uncertainty", "row", "camera",
            "focal", "check", "finding", "reference");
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
    table.cell(view.detail);
    view.source.frame ? table.cell(view.source.frame->seconds) : table.cell("");
    view.placed() ? table.cell(view.uncertainty).cell(view.row) : table.cell("").cell("");
    const Reconstruction& scene = result.scene;
    if (view.placed() && rank <= scene.views() && scene.poses[rank - 1]) {
      table.cell(scene.from_turntable ? "turntable" : "measured");
      table.cell(static_cast<float>(scene.lens(rank - 1).focal * std::max(view.width, view.height)));
    } else {
      table.cell("none").cell("");
    }
    table.row(check_name(view), finding_of(view), view.reference);
  }
}

float in_tenths(float pixels) { return std::rint(pixels * 10) / 10; }

void write_error_rows(std::ostream& out, const Result& result) {
  CsvWriter table(out);
  table.row("image", "feature", "kind", "x", "y", "score", "expected_x", "expected_y", "nearest", "reason");
  for (const Inconsistency& error : result.errors) {
    table.row(result.views[error.view].image, result.features[error.feature].name, error_kind_name(error.kind),
              in_tenths(error.at.x), in_tenths(error.at.y), static_cast<float>(error.score),
              in_tenths(error.expected.x), in_tenths(error.expected.y), nearest_sighting(result, error),
              reason_for(result, error));
  }
}

void write_detection_rows(std::ostream& out, const Result& result) {
  CsvWriter table(out);
  table.row("image", "feature", "x", "y");
  for (const FeatureResult& feature : result.features) {
    for (const Detection& detection : feature.detections) {
      table.row(result.views[detection.view].image, feature.name, in_tenths(detection.at.x), in_tenths(detection.at.y));
    }
  }
}

NamedMatrix detected_matrix(const Result& result) {
  NamedMatrix matrix;
  for (const ViewResult& view : placed_views(result)) {
    matrix.views.push_back(view.image);
  }
  matrix.signs = SignMatrix(static_cast<int>(matrix.views.size()), static_cast<int>(result.features.size()));
  for (int column = 0; const FeatureResult& feature : result.features) {
    matrix.features.push_back(feature.name);
    for (const Detection& detection : feature.detections) {
      if (detection.view < matrix.signs.views()) {
        matrix.signs.set(detection.view, column);
      }
    }
    ++column;
  }
  return matrix;
}

VisibilityModel visibility_model_of(const Result& result) {
  VisibilityModel model;
  model.space = result.on_sphere ? Space::kSphere : Space::kCircle;
  for (const ViewResult& view : placed_views(result)) {
    model.viewpoints.emplace_back(view.viewpoint.data());
  }
  for (const FeatureResult& feature : result.features) {
    model.features.push_back({Eigen::Vector3d(feature.normal.data()), feature.threshold});
  }
  return model;
}

}  // namespace

void write_result_tables(OutputFolder& folder, const Result& result) {
  const NamedMatrix detected = detected_matrix(result);
  const VisibilityModel model = visibility_model_of(result);
  const auto jobs = std::to_array<std::function<void()>>({
      [&] { folder.write("errors.csv", [&](std::ostream& out) { write_error_rows(out, result); }); },
      [&] { folder.write("detections.csv", [&](std::ostream& out) { write_detection_rows(out, result); }); },
      [&] { folder.write("views.csv", [&](std::ostream& out) { write_view_rows(out, result); }); },
      [&] {
        if (!result.scene.posed().empty()) {
          folder.write(kSceneFile, scene_file_bytes(result));
        }
      },
      [&] { folder.write("originals.csv", [&](std::ostream& out) { write_original_rows(out, result); }); },
      [&] { folder.write("defects.csv", [&](std::ostream& out) { write_defect_rows(out, result); }); },
      [&] { write_features(folder, detected.features, model.features); },
      [&] { write_matrix(folder, "matrix", detected); },
      [&] {
        write_matrix(folder, "corrected_matrix", {predict(model), detected.views, detected.features});
      },
  });
  parallel_for(jobs.size(), [&](int i) { jobs.at(i)(); });
}

}  // namespace vantage
