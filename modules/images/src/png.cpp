#include <spng.h>

#include <array>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "codecs.h"
#include "row_collector.h"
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
  if (keyed || header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA ||
      header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA) {
    return {SPNG_FMT_RGBA8, CV_8UC4};
  }
  const bool grey = header.color_type == SPNG_COLOR_TYPE_GRAYSCALE;
  return grey ? std::pair(SPNG_FMT_G8, CV_8UC1) : std::pair(SPNG_FMT_RGB8, CV_8UC3);
}

cv::Mat png_pixels(spng_ctx* context, const spng_ihdr& header, cv::Size size, int wanted_side) {
  spng_trns transparency{};
  const bool keyed = spng_get_trns(context, &transparency) != SPNG_ECHUNKAVAIL;
  const auto [format, type] = narrowest_png_format(header, keyed);
  const int flags = keyed ? SPNG_DECODE_TRNS : 0;
  if (header.interlace_method != 0) {
    cv::Mat pixels(size, type);
    check_png(spng_decode_image(context, pixels.data, pixels.total() * pixels.elemSize(), format, flags));
    return pixels;
  }
  check_png(spng_decode_image(context, nullptr, 0, format, flags | SPNG_DECODE_PROGRESSIVE));
  RowCollector rows(size, type, wanted_side);
  for (int y = 0; y < size.height; ++y) {
    const int code = spng_decode_row(context, rows.next_row(), std::size_t{header.width} * CV_ELEM_SIZE(type));
    check_png(code == SPNG_EOI ? 0 : code);
  }
  return rows.finish();
}

}  // namespace

int png_depth(std::string_view start) {
  // The header is always the first chunk.
  constexpr std::size_t kBitDepthByte = 24;
  return start.size() > kBitDepthByte && start[kBitDepthByte] == 16 ? CV_16U : CV_8U;
}

StoredImage decode_png(std::string_view bytes, int wanted_side) {
  // The chunks' own checksums cover the same bytes.
  const PngContext context(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
  check_png(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check_png(spng_get_ihdr(context.get(), &header));
  StoredImage image{{}, checked_size(header.width, header.height)};
  if (spng_iccp profile{}; spng_get_iccp(context.get(), &profile) == 0) {
    image.colour_profile.assign(profile.profile, profile.profile_len);
  }
  image.pixels = png_pixels(context.get(), header, image.size, wanted_side);
  // ImageMagick writes the EXIF block after the pixels. Damage there costs only the tags.
  spng_decode_chunks(context.get());
  if (spng_exif exif{}; spng_get_exif(context.get(), &exif) == 0) {
    image.exif = read_exif({exif.data, exif.length});
  }
  return image;
}

std::string encode_png(const cv::Mat& pixels, std::string_view colour_profile) {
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
  if (!colour_profile.empty()) {
    spng_iccp profile{"ICC", colour_profile.size(), const_cast<char*>(colour_profile.data())};
    check_png(spng_set_iccp(context.get(), &profile));
  }
  check_png(spng_encode_image(context.get(), samples.data, samples.total() * samples.elemSize(), SPNG_FMT_PNG,
                              SPNG_ENCODE_FINALIZE));
  std::size_t length = 0;
  int code = 0;
  const std::unique_ptr<void, decltype(&std::free)> file(spng_get_png_buffer(context.get(), &length, &code), std::free);
  check_png(code);
  return {static_cast<const char*>(file.get()), length};
}

}  // namespace vantage
