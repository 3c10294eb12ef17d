#pragma once

#include <opencv2/core/mat.hpp>

#include "ffmpeg.h"

namespace vantage {

/// The brightness of a frame's pixels on a grid whose longer side is at most `side`. This is several times quicker
/// than swscale, and does not smooth away the detail that tells a sharp frame.
cv::Mat sample_brightness(const AVFrame& frame, int side);

/// Converts decoded frames. It keeps its tables from one frame to the next.
class FrameScaler {
 public:
  /// `method` is one of swscale's flags.
  explicit FrameScaler(int method) : method_(method) {}
  ~FrameScaler();
  FrameScaler(const FrameScaler&) = delete;
  FrameScaler& operator=(const FrameScaler&) = delete;

  /// 8-bit sRGB, as RGBA if the frame's format has alpha and otherwise as RGB. An interlaced frame gives its even rows.
  cv::Mat scale(const AVFrame& frame, cv::Size size);

 private:
  int method_;
  SwsContext* context_ = nullptr;
};

}  // namespace vantage
