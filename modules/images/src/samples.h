#pragma once

#include <opencv2/core/mat.hpp>

#include "codecs.h"
#include "vantage/images/image_file.h"

namespace vantage {

/// A pixel with more alpha than this is used.
inline constexpr int kHalfOpaque = 127;

/// Cameras put 8, 10, 12 or 14 bits into 16 without scaling them, and floats have no fixed white, so the brightest
/// samples tell the range. Alpha has no say.
double own_white(const cv::Mat& pixels);

/// Alpha is scaled by its own range.
cv::Mat to_eight_bits(const cv::Mat& pixels, WhiteLevels white = {});

struct Layers {
  cv::Mat colour;  ///< 8-bit grey or RGB, multiplied by `alpha`.
  cv::Mat alpha;   ///< 8-bit; empty if the picture is opaque.
};

Layers split_alpha(const StoredImage& image, WhiteLevels white = {});

/// Halved as often as the longer side stays at least `wanted_side`.
cv::Mat halved_towards(cv::Mat pixels, int wanted_side);

}  // namespace vantage
