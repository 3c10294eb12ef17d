#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace vantage {

/// The bytes of a JPEG file, from 8-bit BGR.
std::string encode_jpeg(const cv::Mat& pixels, int quality = 90);

/// The bytes of a PNG file, from 8-bit grey, BGR or BGRA.
std::string encode_png(const cv::Mat& pixels);

}  // namespace vantage
