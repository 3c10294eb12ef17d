#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core/mat.hpp>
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

/// A picture as its file stores it.
struct StoredImage {
  cv::Mat pixels;       ///< 8 or 16 bits; grey, grey and alpha, RGB or RGBA. A codec may have reduced it.
  cv::Size size;        ///< Before any reduction.
  int orientation = 1;  ///< The EXIF tag.
};

/// The size in a header, if it is within the limit.
cv::Size checked_size(std::int64_t width, std::int64_t height);

/// The orientation in an EXIF block, which starts with a TIFF header or with "Exif"; 1 if there is none.
int exif_orientation(std::string_view block);

inline const unsigned char* as_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

StoredImage decode_jpeg(std::string_view bytes, int wanted_side);
StoredImage decode_png(std::string_view bytes);
StoredImage decode_tiff(const std::filesystem::path& path);
StoredImage decode_webp(std::string_view bytes);
StoredImage decode_bmp_or_gif(std::string_view bytes);
StoredImage decode_netpbm(std::string_view bytes);

/// The pixels of a PNG file of 8-bit samples that is not interlaced and has no palette.
cv::Mat inflate_plain_png(std::string_view bytes, cv::Size size, int channels);

}  // namespace vantage
