#pragma once

#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>

namespace vantage {

class FrameStore;
class KeptCopy;

/// A moment of a video.
struct VideoFrame {
  int number = 0;                       ///< Among all the video's frames, from 0.
  double seconds = 0;                   ///< Since its first frame.
  std::shared_ptr<FrameStore> store{};  ///< Shared by the chosen frames of one video, so that it is decoded once.
};

/// The sample values that stand for white in pictures of 16 bits and of floats. With 0, each picture's own range
/// decides.
struct WhiteLevels {
  double sixteen_bits = 0;
  double floats = 0;
};

/// A picture: a file, a frame of a video, or pixels in memory. It may still prove unreadable. Copies are cheap.
struct ImageFile {
  std::string name;                    ///< Path relative to the folder. Frame 120 of clip.mp4 is clip.mp4.000120.jpg.
  std::filesystem::path path{};        ///< Of the picture or its video; empty for pixels in memory.
  std::filesystem::path mask{};        ///< Empty if it has none.
  std::optional<int> object{};         ///< Set only if every name in the folder is like COIL's `obj12__35.png`.
  std::optional<double> true_angle{};  ///< Degrees, from such a name.
  std::optional<VideoFrame> frame{};
  cv::Mat pixels{};       ///< In memory: grey, BGR or BGRA, of 8 or 16 bits or floats. They are shared, never changed.
  cv::Mat mask_pixels{};  ///< In memory: one channel, zero where the picture is to be ignored. May be empty.
  std::string fault{};    ///< Why it cannot be read, if the listing has found that out already.
  std::shared_ptr<KeptCopy> kept{};  ///< Set by the listing for a format that is slow to decode.
  WhiteLevels white{};               ///< Set for a whole capture by `with_white`.
};

}  // namespace vantage
