#pragma once

#include <filesystem>
#include <optional>

#include "frame_copy.h"
#include "frame_pixels.h"
#include "vantage/images/load.h"

namespace vantage {

struct DecodedFrame {
  std::shared_ptr<AVFrame> pixels;
  int number = 0;
  double seconds = 0;
};

/// Reads a video from its first frame to its last. Failures are DecodeErrors.
class VideoDecoder {
 public:
  explicit VideoDecoder(const std::filesystem::path& path);

  /// Nothing after the last. Frames that FFmpeg had to patch up are skipped, and keep their numbers.
  std::optional<DecodedFrame> next();
  /// Whether some frames were lost so far. At the end, this includes those that the file promised and lacks.
  [[nodiscard]] bool damaged() const { return damaged_; }
  /// In seconds; 0 if the file does not say.
  [[nodiscard]] double duration() const;

  /// With square pixels, and after the rotation tag.
  [[nodiscard]] cv::Size displayed_size() const { return as_displayed(size_, orientation_); }
  /// The frame as displayed, reduced to at most `side`.
  FrameCopy copy(const DecodedFrame& frame, int side = kFullSize);

 private:
  void send_packet();

  std::shared_ptr<AVFormatContext> file_;
  std::shared_ptr<AVCodecContext> codec_;
  AVStream* stream_ = nullptr;
  FrameScaler scaler_{SWS_BILINEAR};
  cv::Size size_;
  int orientation_ = 1;
  int packets_ = 0;
  int frames_ = 0;
  std::optional<std::int64_t> first_time_;
  bool flushed_ = false;
  bool damaged_;
};

}  // namespace vantage
