#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "vantage/detection/extract.h"
#include "vantage/images/image_file.h"
#include "vantage/viewpoints/solution.h"

namespace vantage {

/// What a model keeps of a training view's picture.
struct ModelView {
  std::uint64_t fingerprint = 0;
  cv::Mat grey;         ///< Its window at working size.
  std::string image{};  ///< Its name; empty in format 1.
  cv::Mat colours{};    ///< The same in 8-bit BGR, and coarser. Empty for the close-ups of format 1.
};

/// A finished solution, with all that is needed to place new pictures in it. Its views' ids are their ranks.
struct ObjectModel : Solution {
  FeatureOptions feature_options;
  std::optional<Resolution> resolution;  ///< Of its keypoints, unless that is the working size.
  Framing framing;
  WhiteLevels white;
  bool reliable = false;
  std::vector<ModelView> views;
  std::vector<ImageFeatures> images;

  [[nodiscard]] int size() const { return static_cast<int>(views.size()); }
};

}  // namespace vantage
