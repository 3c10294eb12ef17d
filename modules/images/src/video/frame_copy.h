#pragma once

#include <string>

#include "../codecs.h"

namespace vantage {

/// A frame, compressed to be kept in memory.
struct FrameCopy {
  std::string jpeg{};
  std::string alpha_png{};  ///< Empty if the frame is opaque.
};

/// From 8-bit RGB or RGBA.
FrameCopy copy_of_frame(const cv::Mat& pixels);

StoredImage decode_frame_copy(const FrameCopy& copy, int wanted_side);

}  // namespace vantage
