#pragma once

#include <opencv2/core/mat.hpp>

#include "vantage/features/options.h"
#include "vantage/matching/sketch.h"

namespace vantage {

/// A sketch that holds only the SIFT keypoints of an 8-bit grey picture; none lies where the mask, if any, is zero.
Sketch detect_keypoints(const cv::Mat& grey, const cv::Mat& mask, const FeatureOptions& options);

}  // namespace vantage
