#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>

namespace vantage {

inline constexpr std::int64_t kMaxPixels = 256'000'000;
inline constexpr int kFullSize = 1 << 30;

/// A picture as it is displayed, or the reason why there is none.
struct LoadedImage {
  cv::Mat pixels;      ///< 8-bit BGR, black where transparent.
  cv::Mat mask;        ///< 8-bit, the size of `pixels`, 0 to ignore and 255 to use. Empty if all is to be used.
  cv::Size original;   ///< The displayed size before any reduction.
  std::string status;  ///< If not ok: unreadable, unsupported or too_large.
  std::string cause;   ///< If not ok: a phrase for the user.

  [[nodiscard]] bool ok() const { return !pixels.empty(); }
};

/// Decodes a file, halved as often as its longer side stays at least `wanted_side`. `mask` names a picture that is zero
/// where the image is to be ignored. A bad file gives a status, never an exception. Safe to call from many threads.
LoadedImage load_image(const std::filesystem::path& path, int wanted_side = kFullSize,
                       const std::filesystem::path& mask = {});

}  // namespace vantage
