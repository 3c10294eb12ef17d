#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "vantage/inspection/fault_map.h"
#include "vantage/results/object_model.h"
#include "vantage/results/result.h"

namespace vantage {

/// A picture that has its place in a model.
struct QueryView {
  const ImageFeatures* image = nullptr;
  cv::Mat grey;     ///< At working size.
  cv::Mat colours;  ///< As a ModelView has them.
  Viewpoint viewpoint;
  KeypointFeatures features;
  int model_view = -1;  ///< The training view that is this very picture, if any.
};

/// A Defect whose outline is still in picture units.
struct CropDefect {
  DefectKind kind = DefectKind::kSmudge;
  float score = 0;
  std::vector<Point> outline;
};

/// What comparing a picture with the model's views on either side of it showed.
struct PixelCheck {
  std::vector<int> references;  ///< Those views: two, or none if the model has too few.
  int nearest =
      -1;  ///< The model's nearest view other than the picture itself, which may be too near to be one of them.
  FaultMap faults;                  ///< Of the local defects.
  double score = 0;                 ///< Of the worst place, or of the picture as a whole. 1 or more flags it.
  std::vector<CropDefect> defects;  ///< Those that score 1 or more, the worst first.

  /// Whether the picture was compared place by place.
  [[nodiscard]] bool is_complete() const { return !faults.values.empty(); }
};

/// Checks each query view on its own, against the model alone. See docs/errors.md.
std::vector<PixelCheck> check_pixels(const ObjectModel& model, std::span<const QueryView> queries);

}  // namespace vantage
