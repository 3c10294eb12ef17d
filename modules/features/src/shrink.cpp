#include "shrink.h"

#include <opencv2/imgproc.hpp>

namespace vantage {

cv::Size size_with_area(cv::Size2d shape, double side) {
  const double scale = side / std::sqrt(shape.area());
  return {std::max(1, cvRound(shape.width * scale)), std::max(1, cvRound(shape.height * scale))};
}

cv::Mat shrink(const cv::Mat& pixels, cv::Size size) {
  cv::Mat small;
  cv::resize(pixels, small, size, 0, 0, cv::INTER_AREA);
  return small;
}

}  // namespace vantage
