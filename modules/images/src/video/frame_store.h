#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "../kept_copy.h"
#include "frame_copy.h"

namespace vantage {

/// The chosen frames of one video, compressed in memory. Seeking would decode up to hundreds of frames for each one,
/// so the first request for a frame at full size fetches them all in one pass.
class FrameStore {
 public:
  explicit FrameStore(std::filesystem::path video) : video_(std::move(video)) {}

  /// Both come before any request.
  void add(int number) { frames_[number]; }
  void add(int number, FrameCopy copy, cv::Size size);

  /// Both are safe to call from many threads.
  const FrameCopy& full_size(int number);
  StoredImage decode(int number, int wanted_side);

 private:
  struct Copies {
    FrameCopy reduced;
    FrameCopy full;
  };

  void fetch_all();

  std::filesystem::path video_;
  cv::Size size_;
  std::map<int, Copies> frames_;
  std::mutex fetching_;
  bool fetched_ = false;
};

}  // namespace vantage
