#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vantage/results/result.h"

namespace vantage {

/// What the page shows of a result. page/data.js reads each array under the same name.
struct PageData {
  std::string facts;                      ///< JSON: the verdict, the views and the features' names.
  std::string previews;                   ///< One JPEG file after another.
  std::vector<double> halfspaces;         ///< Per feature: x, y, z, threshold.
  std::vector<std::uint32_t> detections;  ///< Per feature, how many rows of `seen` are its own.
  /// Per keypoint, view after view: x, y and size, in 65535ths of the preview.
  std::vector<std::uint16_t> keypoints;
  std::vector<std::uint16_t> seen;  ///< Per detection: its view, and then the same three.
  std::vector<float> errors;        ///< Per error: view, feature, kind, x, y (in pixels) and score.
  std::vector<float> points;        ///< Per point of the scene: x, y, z, red, green and blue.
  /// Per camera: its view and centre, then half its picture's width and height and its axis, as vectors at depth 1.
  std::vector<float> cameras;
};

PageData page_data(const Result& result);

}  // namespace vantage
