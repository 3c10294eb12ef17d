#pragma once

#include <opencv2/imgproc.hpp>
#include <vector>

namespace vantage {

/// BGRA from a loaded picture, whose colours are multiplied by its alpha. Resampling them so keeps dark fringes away.
/// An empty `alpha` is opaque.
inline cv::Mat with_alpha(const cv::Mat& pixels, const cv::Mat& alpha) {
  cv::Mat merged;
  cv::merge(std::vector{pixels, alpha.empty() ? cv::Mat(pixels.size(), CV_8U, cv::Scalar(255)) : alpha}, merged);
  return merged;
}

/// Such a picture as a file holds it, with the colours no longer multiplied.
inline cv::Mat with_plain_colours(const cv::Mat& multiplied) {
  cv::Mat plain;
  cv::cvtColor(multiplied, plain, cv::COLOR_mRGBA2RGBA);
  return plain;
}

}  // namespace vantage
