#pragma once

#include <opencv2/core/mat.hpp>

#include "vantage/detection/options.h"
#include "vantage/features/image_features.h"

namespace vantage {

/// All but the keypoints, from the pixels of a window at working size. They must be continuous.
ImageFeatures describe(const cv::Mat& pixels, const Window& window);

}  // namespace vantage
