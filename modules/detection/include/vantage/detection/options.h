#pragma once

namespace vantage {

struct FeatureOptions {
  int working_size = 144;      ///< The object's region is shrunk to the area of a square with this side.
  int max_working_size = 400;  ///< The size of a closer look, taken if the camera moves or the first leaves doubt.
  int max_keypoints = 300;     ///< Per image at `working_size`.
  double contrast_threshold = 0.004;
  double edge_threshold = 15;
  bool ignore_background = true;
  bool upright = false;  ///< Describes every keypoint as if it pointed up.
};

}  // namespace vantage
