#include "vantage/detection/shrink.h"

#include <opencv2/imgproc.hpp>

namespace vantage {

cv::Size size_with_area(cv::Size2d shape, double side) {
  const double scale = side / std::sqrt(shape.area());
  return {std::max(1, cvRound(shape.width * scale)), std::max(1, cvRound(shape.height * scale))};
}

cv::Mat shrink(const cv::Mat& pixels, cv::Size size) {
  cv::Mat small;
  // Averaging is fast only by whole factors, and interpolating does not alias down to a half.
  const bool mild = pixels.cols > size.width && pixels.cols < 4 * size.width && pixels.rows < 4 * size.height;
  if (mild) {
    cv::resize(pixels, small, size * 2);
  }
  cv::resize(mild ? small : pixels, small, size, 0, 0, pixels.cols < size.width ? cv::INTER_CUBIC : cv::INTER_AREA);
  return small;
}

}  // namespace vantage
