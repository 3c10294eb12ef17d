#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/detection/framing.h"
#include "vantage/detection/options.h"
#include "vantage/images/image_file.h"
#include "vantage/viewpoints/placement.h"
#include "vantage/visibility/model.h"

namespace vantage {

/// What a model keeps of a training view, besides its keypoints and its viewpoint.
struct ModelView {
  std::uint64_t fingerprint = 0;
  cv::Mat grey;  ///< The stage's region at working size.
  KeypointFeatures features;
  double confidence = 0;
  double roll = 0;         ///< Radians clockwise. Saved only on a sphere.
  double uncertainty = 0;  ///< Radians.
  int row = 0;
  std::string image{};  ///< Its name; empty in format 1.
  cv::Mat colours{};    ///< The same region as `grey` in 8-bit BGR, and coarser. Empty for the close-ups of format 1.
};

/// All that is needed to place new pictures of an object. `views`, `images` and the viewpoints go by rank.
struct ObjectModel {
  FeatureOptions feature_options;
  Framing framing;
  WhiteLevels white;
  StepModel steps;
  bool closed = true;
  bool reliable = false;
  VisibilityModel visibility;
  std::vector<ModelView> views;
  std::vector<ImageFeatures> images;
  Vocabulary vocabulary;                       ///< One word per feature.
  Reconstruction scene;                        ///< Its views go by rank; it has none if no cameras were found.
  std::vector<ImageFeatures> scene_keypoints;  ///< Those of its points, by rank; none for a turntable.

  [[nodiscard]] int size() const { return static_cast<int>(views.size()); }
  [[nodiscard]] ViewPlacement placement(int view) const {
    const ModelView& own = views[view];
    return {visibility.viewpoints[view], own.features, own.confidence, own.roll, own.uncertainty, own.row};
  }
};

}  // namespace vantage
