#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace vantage {

/// Why a file gives no picture. `status` is the word for its row of views.csv.
class DecodeError : public std::runtime_error {
 public:
  explicit DecodeError(const std::string& cause, const char* status = "unreadable")
      : std::runtime_error(cause), status_(status) {}
  [[nodiscard]] const char* status() const { return status_; }

 private:
  const char* status_;
};

inline constexpr const char* kCutShort = "the file is cut short; copy it again";

/// What is used of an EXIF block.
struct ExifTags {
  int orientation = 1;
  std::optional<double> focal_35mm{};
};

/// A picture as its file stores it.
struct StoredImage {
  cv::Mat pixels;  ///< 8 or 16 bits, or floats; grey, grey and alpha, RGB or RGBA. A codec may have reduced it.
  cv::Size size;   ///< Before any reduction.
  ExifTags exif{};
  std::string colour_profile{};
  bool premultiplied = false;  ///< Whether the colours are multiplied by alpha already.
  bool lossy = false;
};

/// The size in a header, if it is within the limit.
cv::Size checked_size(std::int64_t width, std::int64_t height);

/// From a block that starts with a TIFF header or with "Exif".
ExifTags read_exif(std::string_view block);

/// The size and the pixels that an EXIF orientation displays.
cv::Size as_displayed(cv::Size stored, int orientation);
cv::Mat as_displayed(const cv::Mat& stored, int orientation);

/// RGB from four planes of CMYK that hold the paper's share, so the largest value for no ink.
cv::Mat rgb_from_inks(const cv::Mat& paper);

inline const unsigned char* as_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

StoredImage decode_jpeg(std::string_view bytes, int wanted_side);
StoredImage decode_png(std::string_view bytes, int wanted_side);
StoredImage decode_tiff(const std::filesystem::path& path, int wanted_side);
StoredImage decode_webp(std::string_view bytes);
StoredImage decode_heif(std::string_view bytes);
StoredImage decode_bmp(std::string_view bytes);
StoredImage decode_gif(std::string_view bytes);
StoredImage decode_netpbm(std::string_view bytes);

/// OpenCV's depth of what the decoder would give, from the header alone.
int png_depth(std::string_view start);
int tiff_depth(const std::filesystem::path& path);
int netpbm_depth(std::string_view start);

}  // namespace vantage
