#include <spng.h>

#include <array>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "codecs.h"
#include "vantage/images/encode.h"

namespace vantage {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

/// The colour type of a file with one to four channels.
constexpr std::array<std::uint8_t, 4> kPngColourTypes{SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                                      SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};

void check_png(int code) {
  if (code != 0) {
    throw DecodeError(code == SPNG_IO_EOF ? kCutShort : std::string("damaged PNG: ") + spng_strerror(code));
  }
}

/// spng's format and OpenCV's type. `keyed` files have transparency without an alpha channel.
std::pair<spng_format, int> narrowest_png_format(const spng_ihdr& header, bool keyed) {
  if (header.bit_depth == 16) {
    return {SPNG_FMT_RGBA16, CV_16UC4};
  }
  const bool grey = header.color_type == SPNG_COLOR_TYPE_GRAYSCALE && !keyed;
  return grey ? std::pair(SPNG_FMT_G8, CV_8UC1) : std::pair(SPNG_FMT_RGBA8, CV_8UC4);
}

}  // namespace

StoredImage decode_png(std::string_view bytes) {
  const PngContext context(spng_ctx_new(0), spng_ctx_free);
  check_png(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check_png(spng_get_ihdr(context.get(), &header));
  StoredImage image{{}, checked_size(header.width, header.height)};
  if (spng_exif exif{}; spng_get_exif(context.get(), &exif) == 0) {
    image.orientation = exif_orientation({exif.data, exif.length});
  }

  const auto* type = std::ranges::find(kPngColourTypes, header.color_type);
  spng_trns transparency{};
  const bool keyed = spng_get_trns(context.get(), &transparency) != SPNG_ECHUNKAVAIL;
  if (type != kPngColourTypes.end() && header.bit_depth == 8 && header.interlace_method == 0 && !keyed) {
    image.pixels = inflate_plain_png(bytes, image.size, static_cast<int>(type - kPngColourTypes.begin()) + 1);
    return image;
  }
  const auto [format, pixel_type] = narrowest_png_format(header, keyed);
  image.pixels.create(image.size, pixel_type);
  check_png(spng_decode_image(context.get(), image.pixels.data, image.pixels.total() * image.pixels.elemSize(), format,
                              SPNG_DECODE_TRNS));
  return image;
}

std::string encode_png(const cv::Mat& pixels) {
  CV_Assert(pixels.depth() == CV_8U);
  cv::Mat samples;
  if (pixels.channels() == 1) {
    samples = pixels.clone();
  } else {
    cv::cvtColor(pixels, samples, pixels.channels() == 3 ? cv::COLOR_BGR2RGB : cv::COLOR_BGRA2RGBA);
  }
  spng_ihdr header{};
  header.width = samples.cols;
  header.height = samples.rows;
  header.bit_depth = 8;
  header.color_type = kPngColourTypes.at(samples.channels() - 1);

  const PngContext context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  check_png(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
  // The quickest settings: on photographs the thorough ones take several times as long to save a few percent.
  check_png(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 1));
  check_png(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
  check_png(spng_set_ihdr(context.get(), &header));
  check_png(spng_encode_image(context.get(), samples.data, samples.total() * samples.elemSize(), SPNG_FMT_PNG,
                              SPNG_ENCODE_FINALIZE));
  std::size_t length = 0;
  int code = 0;
  const std::unique_ptr<void, decltype(&std::free)> file(spng_get_png_buffer(context.get(), &length, &code), std::free);
  check_png(code);
  return {static_cast<const char*>(file.get()), length};
}

}  // namespace vantage
