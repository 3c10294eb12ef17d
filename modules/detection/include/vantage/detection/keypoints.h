#pragma once

#include <opencv2/core/mat.hpp>

#include "vantage/detection/options.h"
#include "vantage/features/image_features.h"

namespace vantage {

/// How densely a descriptor samples the picture. Coarse saves a fifth of SIFT's time, and suits a picture with pixels
/// to spare.
enum class Sampling { kFine, kCoarse };

/// Only the SIFT keypoints of an 8-bit grey picture, in its own picture units; none lies where the mask, if any, is
/// zero.
ImageFeatures detect_keypoints(const cv::Mat& grey, const cv::Mat& mask, const FeatureOptions& options,
                               Sampling sampling = Sampling::kFine);

/// `ImageFeatures::detail` for an 8-bit grey picture.
std::vector<std::uint8_t> fine_detail(const cv::Mat& grey);

}  // namespace vantage
