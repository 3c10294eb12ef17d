#include "vantage/pipeline/analyse.h"

#include "assemble.h"
#include "inspect.h"
#include "training.h"
#include "vantage/core/sequences.h"
#include "vantage/images/white.h"

namespace vantage {

Analysis analyse_capture(std::span<const ImageFile> pictures, const Config& config) {
  Stopwatch stopwatch;
  const std::vector<ImageFile> files = with_white(pictures, measure_white(pictures));
  CaptureFeatures keypoints = detect_capture(files, config.features, Resolution::kWorking);
  stopwatch.lap("features");

  // Vocabulary, visibility matrix, visibility model, viewpoints and verdict: see viewpoints/src/layout.cpp.
  CaptureSolution solution = choose_layout(std::move(keypoints), files, config, stopwatch);

  Analysis analysis;
  analysis.model = take_model(solution, files);
  analysis.model.white = files.front().white;
  const std::vector<PlacedPhoto> placed = training_photos(solution, analysis.model);
  Findings findings = find_defects(analysis.model, solution.capture.photos, placed);
  restore_features(analysis.model, findings);
  find_errors(analysis.model, findings);
  stopwatch.lap("errors");

  analysis.result = assemble_result(analysis.model, files, solution.capture.photos, placed, findings);
  analysis.result.scene = select_views(analysis.model.scene, each_of(placed, &PlacedPhoto::model_view));
  add_verdict(analysis.result, solution, placed);
  analysis.result.times = stopwatch.times();
  return analysis;
}

}  // namespace vantage
