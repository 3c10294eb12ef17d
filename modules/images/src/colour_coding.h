#pragma once

#include <opencv2/core/mat.hpp>

namespace vantage {

/// What a video's or a HEIF file's RGB values mean, in the numbers of ITU-T H.273, which FFmpeg and libheif both use.
struct ColourCoding {
  int primaries = 0;
  int transfer = 0;

  /// Whether it has a high dynamic range or a wide gamut, and would look dull if taken for sRGB.
  [[nodiscard]] bool differs_from_srgb() const;
};

/// 8-bit sRGB from 16-bit RGB or RGBA. Highlights are rolled off, and alpha is kept.
cv::Mat to_srgb(const cv::Mat& pixels, ColourCoding coding);

}  // namespace vantage
