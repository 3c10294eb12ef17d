#include "frame_copy.h"

#include <opencv2/imgproc.hpp>

#include "../kept_copy.h"
#include "vantage/images/encode.h"

namespace vantage {

FrameCopy copy_of_frame(const cv::Mat& pixels) {
  cv::Mat colour;
  cv::cvtColor(pixels, colour, pixels.channels() == 4 ? cv::COLOR_RGBA2BGR : cv::COLOR_RGB2BGR);
  FrameCopy copy{encode_jpeg(colour, kCopyQuality)};
  if (pixels.channels() == 4) {
    cv::Mat alpha;
    cv::extractChannel(pixels, alpha, 3);
    copy.alpha_png = cv::countNonZero(~alpha) > 0 ? encode_png(alpha) : "";
  }
  return copy;
}

StoredImage decode_frame_copy(const FrameCopy& copy, int wanted_side) {
  StoredImage image = decode_jpeg(copy.jpeg, wanted_side);
  if (!copy.alpha_png.empty()) {
    cv::Mat alpha;
    cv::resize(decode_png(copy.alpha_png, wanted_side).pixels, alpha, image.pixels.size(), 0, 0, cv::INTER_AREA);
    cv::merge(std::vector{image.pixels, alpha}, image.pixels);
  }
  return image;
}

}  // namespace vantage
