#include "vantage/images/load.h"

#include <fmt/format.h>

#include <fstream>
#include <opencv2/imgproc.hpp>

#include "codecs.h"
#include "formats.h"
#include "kept_copy.h"
#include "samples.h"
#include "source.h"
#include "vantage/core/error.h"
#include "vantage/images/encode.h"
#include "video/frame_store.h"

namespace vantage {
namespace {

/// 255 where a mask lets the picture through.
cv::Mat used_pixels(const StoredImage& mask) {
  const Layers layers = split_alpha(mask);
  if (!layers.alpha.empty() && cv::countNonZero(layers.alpha <= kHalfOpaque) > 0) {
    return layers.alpha > kHalfOpaque;
  }
  std::vector<cv::Mat> channels;
  cv::split(layers.colour, channels);
  cv::Mat& brightest = channels.front();
  for (const cv::Mat& channel : channels) {
    cv::max(brightest, channel, brightest);
  }
  // Lossy coding leaves ripples in the black.
  return brightest > (mask.lossy ? cv::norm(brightest, cv::NORM_INF) / 2 : 0);
}

bool same_shape(cv::Size a, cv::Size b) { return std::abs(a.aspectRatio() / b.aspectRatio() - 1) < 0.02; }

/// As in COLMAP a mask lies over the stored pixels, unless its shape shows that it was drawn on the displayed ones.
cv::Mat load_mask(const ImageFile& file, const StoredImage& image, const LoadedImage& shown) try {
  const int side = std::max(shown.pixels.cols, shown.pixels.rows);
  const StoredImage mask =
      file.mask_pixels.empty() ? decode_file(file.mask, side) : stored_from_memory(file.mask_pixels != 0);
  cv::Mat used = halved_towards(used_pixels(mask), side);
  if (same_shape(mask.size, image.size)) {
    used = as_displayed(used, image.exif.orientation);
  } else if (!same_shape(mask.size, shown.original)) {
    throw DecodeError(fmt::format("it is {} x {} pixels and the image is {} x {}", mask.size.width, mask.size.height,
                                  shown.original.width, shown.original.height));
  }
  cv::resize(used, used, shown.pixels.size(), 0, 0, cv::INTER_LINEAR);
  return used > kHalfOpaque;
} catch (const DecodeError& error) {
  throw DecodeError(
      fmt::format("its mask{}{}: {}", file.mask.empty() ? "" : " ", file.mask.filename().string(), error.what()));
}

/// The header of an ICC profile names the colour space that it describes.
bool describes_rgb(std::string_view profile) { return profile.size() > 20 && profile.substr(16, 4) == "RGB "; }

LoadedImage load_or_throw(const ImageFile& file, int wanted_side) {
  const StoredImage stored = decode_source(file, wanted_side);
  const Layers layers = split_alpha(stored, file.white);
  const int orientation = stored.exif.orientation;
  const cv::Mat colour = as_displayed(halved_towards(layers.colour, wanted_side), orientation);
  LoadedImage image;
  cv::cvtColor(colour, image.pixels, colour.channels() == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_RGB2BGR);
  image.original = as_displayed(stored.size, orientation);
  image.focal_35mm = stored.exif.focal_35mm;
  image.colour_profile = describes_rgb(stored.colour_profile) ? stored.colour_profile : "";
  if (!layers.alpha.empty()) {
    image.alpha = as_displayed(halved_towards(layers.alpha, wanted_side), orientation);
    image.mask = image.alpha > kHalfOpaque;
  }
  if (!file.mask.empty() || !file.mask_pixels.empty()) {
    const cv::Mat used = load_mask(file, stored, image);
    image.mask = image.mask.empty() ? used : image.mask & used;
  }
  return image;
}

LoadedImage not_loaded(std::string status, std::string cause) {
  return {{}, {}, {}, std::move(status), std::move(cause)};
}

std::string encode_from_memory(const ImageFile& file) {
  if (format_by_extension(file.name) == ImageFormat::kJpeg) {
    return encode_jpeg(load_or_throw(file, kFullSize).pixels, kCopyQuality);
  }
  return encode_png(to_eight_bits(file.pixels, file.white));
}

std::string encode_frame(const std::string& name, const FrameCopy& copy) {
  if (format_by_extension(name) == ImageFormat::kJpeg) {
    return copy.jpeg;
  }
  cv::Mat pixels;
  cv::cvtColor(decode_frame_copy(copy, kFullSize).pixels, pixels, cv::COLOR_RGBA2BGRA);
  return encode_png(pixels);
}

}  // namespace

LoadedImage load_image(const ImageFile& file, int wanted_side) {
  try {
    return load_or_throw(file, std::max(wanted_side, 1));
  } catch (const DecodeError& error) {
    return not_loaded(error.status(), error.what());
  } catch (const cv::Exception& error) {
    return not_loaded(error.code == cv::Error::StsNoMem ? "too_large" : "unreadable", error.err);
  }
}

LoadedImage load_image(const std::filesystem::path& path, int wanted_side, const std::filesystem::path& mask) {
  return load_image(ImageFile{.name = path.filename(), .path = path, .mask = mask}, wanted_side);
}

std::string image_bytes(const ImageFile& file) try {
  if (file.frame && file.frame->store) {
    return encode_frame(file.name, file.frame->store->full_size(file.frame->number));
  }
  return file.pixels.empty() ? read_image_file(file.path) : encode_from_memory(file);
} catch (const DecodeError& error) {
  throw InputError(fmt::format("{}: {}", file.name, error.what()));
}

std::pair<std::uint64_t, std::size_t> content_key(const ImageFile& file) {
  constexpr std::uint64_t kScrambler = 0x9E3779B97F4A7C15;
  if (file.frame) {
    return {file.frame->number * kScrambler, 0};
  }
  if (!file.pixels.empty()) {
    const std::string_view middle_row(file.pixels.ptr<char>(file.pixels.size[0] / 2),
                                      file.pixels.size[1] * file.pixels.elemSize());
    return {std::hash<std::string_view>()(middle_row), 0};
  }
  // A file's size comes first, and some of its bytes tell files of one size apart. A pipe has no size, and is not read.
  std::error_code unreadable;
  const std::uintmax_t size = std::filesystem::file_size(file.path, unreadable);
  std::string middle(4096, '\0');
  if (!unreadable) {
    std::ifstream(file.path, std::ios::binary)
        .seekg(static_cast<std::streamoff>(size / 2))
        .read(middle.data(), std::ssize(middle));
  }
  return {size * kScrambler, std::hash<std::string>()(middle)};
}

}  // namespace vantage
