#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>

#include "vantage/images/image_file.h"

namespace vantage {

inline constexpr std::int64_t kMaxPixels = 256'000'000;
inline constexpr int kFullSize = 1 << 30;

/// A picture as it is displayed, or the reason why there is none.
struct LoadedImage {
  cv::Mat pixels;      ///< 8-bit BGR, multiplied by `alpha`, so black where transparent.
  cv::Mat mask;        ///< 8-bit, the size of `pixels`, 0 to ignore and 255 to use. Empty if all is to be used.
  cv::Size original;   ///< The displayed size before any reduction.
  std::string status;  ///< If not ok: unreadable, unsupported or too_large.
  std::string cause;   ///< If not ok: a phrase for the user.
  cv::Mat alpha{};     ///< 8-bit, the size of `pixels`. Empty if the picture is opaque.
  std::string colour_profile{};        ///< The ICC profile of an RGB file that has one. It is not applied.
  std::optional<double> focal_35mm{};  ///< From EXIF: millimetres, for a frame whose diagonal is that of 36 x 24 mm.

  [[nodiscard]] bool ok() const { return !pixels.empty(); }
};

/// Decodes a picture, reduced so that its longer side stays at least `wanted_side`, and applies
/// its mask. A bad file gives a status, never an exception. Safe to call from many threads.
LoadedImage load_image(const ImageFile& file, int wanted_side = kFullSize);

/// The same for a file. `mask` names a picture that is zero where the image is to be ignored.
LoadedImage load_image(const std::filesystem::path& path, int wanted_side = kFullSize,
                       const std::filesystem::path& mask = {});

/// A copy to save under `file.name`: the file itself, or a frame or pixels in memory as the JPEG or PNG that the name
/// asks for. A failure is an InputError.
std::string image_bytes(const ImageFile& file);

/// Scatters pictures by their content, without decoding them, for a sample that does not depend on their names.
std::pair<std::uint64_t, std::size_t> content_key(const ImageFile& file);

}  // namespace vantage
