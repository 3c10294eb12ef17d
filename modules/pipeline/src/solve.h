#pragma once

#include "vantage/core/stopwatch.h"
#include "vantage/detection/extract.h"
#include "vantage/pipeline/config.h"
#include "vantage/viewpoints/solution.h"
#include "vantage/viewpoints/verdict.h"

namespace vantage {

/// Fewer different pictures than this have no order.
inline constexpr size_t kLeastCaptureViews = 3;

/// A capture's solution, and how it came about.
struct SolvedCapture {
  Solution solution;
  std::optional<Resolution> resolution;  ///< Of most keypoints, unless that is the working size.
  std::vector<int> leaders;              ///< Per image, the one that stands for its viewpoint.
  std::vector<Doubt> doubts;
  std::string affirmation;
  std::vector<double> search_errors;
};

/// From loaded images to cameras and a visibility model. Images that cannot be placed are given their status. Fewer
/// than three usable ones are an InputError.
SolvedCapture solve_capture(ImageSet& set, const Config& config, Stopwatch& stopwatch);

void mark_unrelated(Image& image);

}  // namespace vantage
