#include <tiffio.h>

#include <array>
#include <cstdarg>
#include <memory>
#include <opencv2/core.hpp>

#include "codecs.h"

namespace vantage {
namespace {

int keep_tiff_error(TIFF* /*file*/, void* kept, const char* /*module*/, const char* format, va_list arguments) {
  std::array<char, 200> message{};
  std::vsnprintf(message.data(), message.size(), format, arguments);
  *static_cast<std::string*>(kept) = message.data();
  return 1;
}

template <typename Value>
Value tiff_field(TIFF* file, ttag_t tag) {
  Value value = 0;
  TIFFGetFieldDefaulted(file, tag, &value);
  return value;
}

/// libtiff's RGBA reader keeps the high byte of each sample, which turns 12-bit data black.
bool has_plain_deep_samples(TIFF* file) {
  const auto photometric = tiff_field<std::uint16_t>(file, TIFFTAG_PHOTOMETRIC);
  return tiff_field<std::uint16_t>(file, TIFFTAG_BITSPERSAMPLE) == 16 &&
         tiff_field<std::uint16_t>(file, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT &&
         tiff_field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL) <= 4 &&

         (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_MINISBLACK);
}

cv::Mat read_deep_plane(TIFF* file, cv::Size size, int channels, int plane) {
  const bool tiled = TIFFIsTiled(file) != 0;
  const cv::Size block_size = tiled ? checked_size(tiff_field<std::uint32_t>(file, TIFFTAG_TILEWIDTH),
                                                   tiff_field<std::uint32_t>(file, TIFFTAG_TILELENGTH))
                                    : cv::Size(size.width, 1);
  cv::Mat pixels(size, CV_16UC(channels));
  const cv::Mat block(block_size, pixels.type());
  for (int y = 0; y < size.height; y += block.rows) {
    for (int x = 0; x < size.width; x += block.cols) {
      if ((tiled ? TIFFReadTile(file, block.data, x, y, 0, plane) : TIFFReadScanline(file, block.data, y, plane)) < 0) {
        return {};
      }
      const cv::Rect area = cv::Rect({x, y}, block_size) & cv::Rect({}, size);
      block(area - area.tl()).copyTo(pixels(area));
    }
  }
  return pixels;
}

cv::Mat read_deep_tiff(TIFF* file, cv::Size size) {
  const int channels = tiff_field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL);
  if (tiff_field<std::uint16_t>(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG) {
    return read_deep_plane(file, size, channels, 0);
  }
  std::vector<cv::Mat> planes;
  for (int plane = 0; plane < channels; ++plane) {
    if (planes.emplace_back(read_deep_plane(file, size, 1, plane)).empty()) {
      return {};
    }
  }
  cv::Mat pixels;
  cv::merge(planes, pixels);
  return pixels;
}

}  // namespace

StoredImage decode_tiff(const std::filesystem::path& path) {
  std::string error;
  std::string warning;
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_tiff_error, &error);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_tiff_error, &warning);
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> owner(TIFFOpenExt(path.c_str(), "r", options.get()), TIFFClose);
  StoredImage image;
  if (TIFF* file = owner.get()) {
    image.size = checked_size(tiff_field<std::uint32_t>(file, TIFFTAG_IMAGEWIDTH),
                              tiff_field<std::uint32_t>(file, TIFFTAG_IMAGELENGTH));
    image.orientation = tiff_field<std::uint16_t>(file, TIFFTAG_ORIENTATION);
    if (has_plain_deep_samples(file)) {
      image.pixels = read_deep_tiff(file, image.size);
    } else {
      // Asking for the file's own orientation leaves the rows as stored: libtiff can flip but not transpose.
      image.pixels.create(image.size, CV_8UC4);
      if (TIFFReadRGBAImageOriented(file, image.size.width, image.size.height, image.pixels.ptr<std::uint32_t>(),
                                    image.orientation, 1) == 0) {
        image.pixels.release();
      }
    }
  }
  if (image.pixels.empty()) {
    throw DecodeError("damaged or unusual TIFF (" + error + "); save it again as JPEG or PNG");
  }
  return image;
}

}  // namespace vantage
