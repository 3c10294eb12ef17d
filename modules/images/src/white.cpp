#include "vantage/images/white.h"

#include <atomic>

#include "formats.h"
#include "samples.h"
#include "source.h"
#include "vantage/core/parallel.h"

namespace vantage {
namespace {

/// Enough for the header of a PNG file, or of a PPM file with its comments.
constexpr std::size_t kHeaderBytes = 4096;

/// OpenCV's depth of the samples that decoding would give.
int stored_depth(const ImageFile& file) {
  if (!file.pixels.empty()) {
    return file.pixels.depth();
  }
  const std::string start = file.frame ? "" : read_start(file.path, kHeaderBytes).value_or("");
  switch (format_by_signature(start).value_or(ImageFormat::kOtherImage)) {
    case ImageFormat::kPng:
      return png_depth(start);
    case ImageFormat::kTiff:
      return tiff_depth(file.path);
    case ImageFormat::kNetpbm:
      return netpbm_depth(start);
    default:
      return CV_8U;
  }
}

}  // namespace

WhiteLevels measure_white(std::span<const ImageFile> files) {
  // One picture that fills all 16 bits settles the matter, and most such captures need no second decoding.
  std::atomic<bool> filled = false;
  const auto own_levels = [&](int i) -> WhiteLevels {
    try {
      const int depth = stored_depth(files[i]);
      if (depth == CV_32F) {
        return {.floats = own_white(decode_source(files[i], 1).pixels)};
      }
      if (depth != CV_16U || filled) {
        return {};
      }
      const double white = own_white(decode_source(files[i], 1).pixels);
      if (white == UINT16_MAX) {
        filled = true;
      }
      return {.sixteen_bits = white};
    } catch (const DecodeError&) {
      return {};
    } catch (const cv::Exception&) {
      return {};
    }
  };
  WhiteLevels white;
  for (const WhiteLevels& own : parallel_map(static_cast<int>(files.size()), own_levels)) {
    white = {std::max(white.sixteen_bits, own.sixteen_bits), std::max(white.floats, own.floats)};
  }
  return white;
}

std::vector<ImageFile> with_white(std::span<const ImageFile> files, WhiteLevels white) {
  std::vector<ImageFile> scaled(files.begin(), files.end());
  for (ImageFile& file : scaled) {
    file.white = white;
  }
  return scaled;
}

}  // namespace vantage
