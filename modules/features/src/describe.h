#pragma once

#include <opencv2/core/mat.hpp>

#include "vantage/features/options.h"
#include "vantage/matching/sketch.h"

namespace vantage {

/// The sketch of the stage's region at working size. No keypoint lies where the mask, if any, is zero.
Sketch describe(const cv::Mat& pixels, const cv::Mat& mask, const FeatureOptions& options);

}  // namespace vantage
