// PGM and PPM. They are read here so that a folder of them does not have to load FFmpeg.

#include <algorithm>
#include <charconv>

#include "codecs.h"

namespace vantage {
namespace {

int take_netpbm_number(std::string_view& text) {
  const auto skip_to = [&](std::size_t position) { text.remove_prefix(std::min(position, text.size())); };
  for (skip_to(text.find_first_not_of(" \t\r\n")); text.starts_with('#'); skip_to(text.find_first_not_of(" \t\r\n"))) {
    skip_to(text.find_first_of("\r\n"));
  }
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) {
    throw DecodeError(text.empty() ? kCutShort : "damaged PPM: a number was expected");
  }
  skip_to(end - text.data() + 1);
  return number;
}

}  // namespace

int netpbm_depth(std::string_view start) {
  start.remove_prefix(2);
  take_netpbm_number(start);
  take_netpbm_number(start);
  return take_netpbm_number(start) == UINT16_MAX ? CV_16U : CV_8U;
}

StoredImage decode_netpbm(std::string_view bytes) {
  const bool binary = bytes[1] >= '5';
  const int channels = bytes[1] == '3' || bytes[1] == '6' ? 3 : 1;
  bytes.remove_prefix(2);
  const int width = take_netpbm_number(bytes);
  const cv::Size size = checked_size(width, take_netpbm_number(bytes));
  const int white = take_netpbm_number(bytes);
  if (white < 1 || white > UINT16_MAX) {
    throw DecodeError("damaged PPM: the largest value is out of range");
  }
  const bool deep = white > UINT8_MAX;
  const std::size_t count = static_cast<std::size_t>(size.area()) * channels;
  if (bytes.size() < (deep ? 2 * count : count)) {
    throw DecodeError(kCutShort);
  }

  cv::Mat pixels;
  if (binary && !deep) {
    pixels = cv::Mat(size, CV_8UC(channels), const_cast<char*>(bytes.data()));
  } else {
    pixels.create(size, CV_16UC(channels));
    const unsigned char* big_endian = as_bytes(bytes);
    for (std::size_t i = 0; i < count; ++i) {
      pixels.ptr<std::uint16_t>()[i] =
          binary ? big_endian[2 * i] << 8 | big_endian[2 * i + 1] : take_netpbm_number(bytes);
    }
  }
  StoredImage image{{}, size};
  // Like any 16-bit file, one that claims the full range may hold fewer bits.
  const bool full_range = white == UINT16_MAX;
  pixels.convertTo(image.pixels, full_range ? CV_16U : CV_8U, full_range ? 1 : 255.0 / white);
  return image;
}

}  // namespace vantage
