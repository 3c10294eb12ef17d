#include "vantage/images/load.h"

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "codecs.h"
#include "formats.h"

namespace vantage {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;

std::string read_image_file(const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::file_size(path, error) > kMaxFileBytes && !error) {
    throw DecodeError("the file is past the limit of 1 GiB; scale it down", "too_large");
  }
  std::optional<std::string> bytes = read_start(path, kMaxFileBytes);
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
  const std::string bytes = read_image_file(path);
  std::optional<ImageFormat> format = format_by_signature(bytes);
  if (!format && claimed != kHeif && claimed != kOtherImage) {
    throw DecodeError(bytes.empty() ? "the file is empty" : "the content is not that of an image");
  }
  switch (format ? *format : claimed.value_or(kOtherImage)) {
    case kJpeg:
      return decode_jpeg(bytes, wanted_side);
    case kPng:
      return decode_png(bytes);
    case kTiff:
      return decode_tiff(path);
    case kWebp:
      return decode_webp(bytes);
    case kBmp:
    case kGif:
      return decode_bmp_or_gif(bytes);
    case kNetpbm:
      return decode_netpbm(bytes);
    case kHeif:
      throw DecodeError("HEIC and AVIF are not read; convert it to JPEG, as heif-convert does", "unsupported");
    default:
      throw DecodeError(fmt::format("{} files are not read; convert it to JPEG or PNG", path.extension().string()),
                        "unsupported");
  }
}

/// Cameras put 8, 10, 12 or 14 bits into 16 without scaling them, so the brightest sample tells the range.
cv::Mat to_eight_bits(const cv::Mat& samples) {
  if (samples.depth() == CV_8U) {
    return samples;
  }
  const double brightest = cv::norm(samples, cv::NORM_INF);
  int range = 256;
  while (brightest >= range) {
    range *= 4;
  }
  cv::Mat scaled;
  samples.convertTo(scaled, CV_8U, 255.0 / (range - 1));
  return scaled;
}

struct Layers {
  cv::Mat colour;  ///< 8-bit grey or RGB.
  cv::Mat alpha;   ///< 8-bit; empty if the picture is opaque.
};

Layers split_alpha(const cv::Mat& pixels) {
  const int channels = pixels.channels();
  if (channels % 2 == 1) {
    return {to_eight_bits(pixels), {}};
  }
  cv::Mat colour;
  cv::Mat alpha;
  if (channels == 4) {
    cv::cvtColor(pixels, colour, cv::COLOR_RGBA2RGB);
  } else {
    cv::extractChannel(pixels, colour, 0);
  }
  cv::extractChannel(pixels, alpha, channels - 1);
  Layers layers{to_eight_bits(colour), to_eight_bits(alpha)};
  if (cv::countNonZero(~layers.alpha) == 0) {
    return {layers.colour, {}};
  }
  // Colour that was left under transparent pixels would yield keypoints.
  cv::Mat weights;
  cv::merge(std::vector<cv::Mat>(channels - 1, layers.alpha), weights);
  cv::multiply(layers.colour, weights, layers.colour, 1.0 / 255);
  return layers;
}

/// Exact halving is the one reduction for which OpenCV has vector code.
cv::Mat halved_towards(cv::Mat pixels, int wanted_side) {
  while (std::max(pixels.cols, pixels.rows) / 2 >= wanted_side && std::min(pixels.cols, pixels.rows) > 1) {
    const cv::Size half = pixels.size() / 2;
    cv::Mat smaller;
    cv::resize(pixels(cv::Rect({}, half * 2)), smaller, half, 0, 0, cv::INTER_AREA);
    pixels = smaller;
  }
  return pixels;
}

bool swaps_axes(int orientation) { return orientation >= 5 && orientation <= 8; }

cv::Mat as_displayed(const cv::Mat& stored, int orientation) {
  if (stored.empty() || orientation < 2 || orientation > 8) {
    return stored;
  }
  cv::Mat shown = swaps_axes(orientation) ? cv::Mat(stored.t()) : stored;
  // Orientations 2 to 4, and 6 to 8 after transposing, mirror left and right, both ways, and top and bottom.
  constexpr std::array kFlipCodes{1, -1, 0};
  if (orientation != 5) {
    cv::flip(shown, shown, kFlipCodes.at((orientation - 2) % 4));
  }
  return shown;
}

/// 255 where most of what a pixel covers is used.
cv::Mat fitted_mask(const cv::Mat& mask, cv::Size size) {
  cv::Mat fitted;
  cv::resize(halved_towards(mask, std::max(size.width, size.height)), fitted, size, 0, 0, cv::INTER_LINEAR);
  return fitted > 127;
}

bool same_shape(cv::Size a, cv::Size b) { return std::abs(a.aspectRatio() / b.aspectRatio() - 1) < 0.02; }

/// As in COLMAP a mask lies over the stored pixels, unless its shape shows that it was drawn on the displayed ones.
cv::Mat load_mask(const std::filesystem::path& path, const StoredImage& image, const LoadedImage& shown) try {
  cv::Mat used = split_alpha(decode_file(path, kFullSize).pixels).colour;
  if (used.channels() == 3) {
    cv::transform(used, used, cv::Matx13f(1, 1, 1));
  }
  used = used > 0;
  if (same_shape(used.size(), image.size)) {
    used = as_displayed(used, image.orientation);
  } else if (!same_shape(used.size(), shown.original)) {
    throw DecodeError(fmt::format("it is {} x {} pixels and the image is {} x {}", used.cols, used.rows,
                                  shown.original.width, shown.original.height));
  }
  return fitted_mask(used, shown.pixels.size());
} catch (const DecodeError& error) {
  throw DecodeError(fmt::format("its mask {}: {}", path.filename().string(), error.what()));
}

LoadedImage load_or_throw(const std::filesystem::path& path, int wanted_side, const std::filesystem::path& mask) {
  const StoredImage stored = decode_file(path, wanted_side);
  const Layers layers = split_alpha(stored.pixels);
  const cv::Mat colour = as_displayed(halved_towards(layers.colour, wanted_side), stored.orientation);
  LoadedImage image;
  cv::cvtColor(colour, image.pixels, colour.channels() == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_RGB2BGR);
  image.original = swaps_axes(stored.orientation) ? cv::Size(stored.size.height, stored.size.width) : stored.size;
  if (!layers.alpha.empty()) {
    image.mask = as_displayed(halved_towards(layers.alpha, wanted_side), stored.orientation) > 127;
  }
  if (!mask.empty()) {
    const cv::Mat used = load_mask(mask, stored, image);
    image.mask = image.mask.empty() ? used : image.mask & used;
  }
  return image;
}

LoadedImage not_loaded(std::string status, std::string cause) {
  return {{}, {}, {}, std::move(status), std::move(cause)};
}

}  // namespace

LoadedImage load_image(const std::filesystem::path& path, int wanted_side, const std::filesystem::path& mask) {
  try {
    return load_or_throw(path, std::max(wanted_side, 1), mask);
  } catch (const DecodeError& error) {
    return not_loaded(error.status(), error.what());
  } catch (const cv::Exception& error) {
    return not_loaded(error.code == cv::Error::StsNoMem ? "too_large" : "unreadable", error.err);
  }
}

}  // namespace vantage
