#include "source.h"

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "formats.h"
#include "kept_copy.h"
#include "video/frame_store.h"

namespace vantage {

std::string read_image_file(const std::filesystem::path& path, std::size_t most) {
  std::error_code error;
  if (std::filesystem::is_other(path, error)) {
    throw DecodeError("it is a pipe or a device, not a file");
  }
  if (std::filesystem::file_size(path, error) > kMaxFileBytes && !error && most == kMaxFileBytes) {
    throw DecodeError("the file is past the limit of 1 GiB; scale it down", "too_large");
  }
  std::optional<std::string> bytes = read_start(path, most);
  if (!bytes) {
    throw DecodeError("cannot read the file: " + (error ? error.message() : "check its permissions"));
  }
  return std::move(*bytes);
}

/// The content decides the format, except that camera raw files pass for TIFF.
StoredImage decode_file(const std::filesystem::path& path, int wanted_side) {
  using enum ImageFormat;
  const std::optional<ImageFormat> claimed = format_by_extension(path);
  if (claimed == kCameraRaw) {
    throw DecodeError("camera raw is not read; develop it to JPEG or TIFF, as darktable-cli does", "unsupported");
  }
  const std::string start = read_image_file(path, kSignatureBytes);
  const std::optional<ImageFormat> format = format_by_signature(start);
  // HEIF has more brands than are worth listing.
  if (start.empty() || (!format && claimed != kHeif && claimed != kOtherImage)) {
    throw DecodeError(start.empty() ? "the file is empty" : "the content is not that of an image");
  }
  switch (format ? *format : claimed.value_or(kOtherImage)) {
    case kJpeg:
      return decode_jpeg(read_image_file(path), wanted_side);
    case kPng:
      return decode_png(read_image_file(path), wanted_side);
    case kTiff:
      return decode_tiff(path, wanted_side);
    case kWebp:
      return decode_webp(read_image_file(path));
    case kBmp:
      return decode_bmp(read_image_file(path));
    case kGif:
      return decode_gif(read_image_file(path));
    case kNetpbm:
      return decode_netpbm(read_image_file(path));
    case kHeif:
      return decode_heif(read_image_file(path));
    default:
      throw DecodeError(fmt::format("{} files are not read; convert it to JPEG or PNG", path.extension().string()),
                        "unsupported");
  }
}

StoredImage stored_from_memory(const cv::Mat& pixels) {
  const int depth = pixels.depth();
  if (pixels.dims != 2 || pixels.channels() > 4 || (depth != CV_8U && depth != CV_16U && depth != CV_32F)) {
    throw DecodeError("pixels in memory must be grey, BGR or BGRA, of 8 or 16 unsigned bits or 32-bit floats",
                      "unsupported");
  }
  StoredImage image{{}, checked_size(pixels.cols, pixels.rows)};
  if (pixels.channels() < 3) {
    image.pixels = pixels.clone();
  } else {
    cv::cvtColor(pixels, image.pixels, pixels.channels() == 3 ? cv::COLOR_BGR2RGB : cv::COLOR_BGRA2RGBA);
  }
  return image;
}

StoredImage decode_source(const ImageFile& file, int wanted_side) {
  if (!file.fault.empty()) {
    throw DecodeError(file.fault);
  }
  if (file.frame && file.frame->store) {
    return file.frame->store->decode(file.frame->number, wanted_side);
  }
  if (file.kept) {
    return file.kept->decode(wanted_side, [&] { return decode_file(file.path, wanted_side); });
  }
  return file.pixels.empty() ? decode_file(file.path, wanted_side) : stored_from_memory(file.pixels);
}

}  // namespace vantage
