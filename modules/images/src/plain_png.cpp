// PNG libraries inflate row by row with zlib. For the common kinds of file, one call of libdeflate and the filters
// below (PNG specification, section 9) take well under half the time.

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <opencv2/core/hal/intrin.hpp>
#include <vector>

#include "codecs.h"

namespace vantage {
namespace {

enum PngFilter { kFilterNone, kFilterSub, kFilterUp, kFilterAverage, kFilterPaeth };

/// Bytes past the last row that a vector load may touch.
constexpr std::size_t kLoadSlack = 8;

std::string joined_image_chunks(std::string_view bytes) {
  constexpr std::size_t kSignature = 8;
  constexpr std::size_t kFraming = 12;  // length, type and checksum
  std::string joined;
  joined.reserve(bytes.size());
  for (bytes.remove_prefix(kSignature); bytes.size() >= kFraming && bytes.substr(4, 4) != "IEND";) {
    std::size_t length = 0;
    for (const unsigned char byte : bytes.substr(0, 4)) {
      length = length << 8 | byte;
    }
    if (length > bytes.size() - kFraming) {
      throw DecodeError(kCutShort);
    }
    if (bytes.substr(4, 4) == "IDAT") {
      joined += bytes.substr(8, length);
    }
    bytes.remove_prefix(kFraming + length);
  }
  return joined;
}

/// Adds to each pixel `predict(left, above, above_left)`, with all its channels in one vector.
template <int Channels, typename Predict>
void add_predictions(uchar* row, const uchar* row_above, int length, const Predict& predict) {
  const auto load = [](const uchar* pixel) { return cv::v_reinterpret_as_s16(cv::v_load_expand(pixel)); };
  cv::v_int16x8 left = cv::v_setzero_s16();
  cv::v_int16x8 above_left = left;
  cv::v_int16x8 residual = load(row);
  for (int x = 0; x < length; x += Channels) {
    const cv::v_int16x8 above = load(row_above + x);
    left = cv::v_add_wrap(residual, predict(left, above, above_left)) & cv::v_setall_s16(0xFF);
    above_left = above;
    residual = load(row + x + Channels);
    const unsigned pixel = cv::v_reinterpret_as_u32(cv::v_pack_u(left, left)).get0();
    std::memcpy(row + x, &pixel, Channels);
  }
}

/// The neighbour nearest to left + above - corner, as two comparisons with one threshold.
inline cv::v_int16x8 paeth(cv::v_int16x8 left, cv::v_int16x8 above, cv::v_int16x8 corner) {
  const cv::v_int16x8 threshold = (corner + corner + corner - above) - left;
  const cv::v_int16x8 low = cv::v_min(left, above);
  const cv::v_int16x8 high = cv::v_max(left, above);
  return cv::v_select(threshold > low, cv::v_select(high > threshold, corner, low), high);
}

template <int Channels>
void unfilter_row(int filter, uchar* row, const uchar* above, int length) {
  switch (filter) {
    case kFilterNone:
      return;
    case kFilterSub:
      return add_predictions<Channels>(row, above, length, [](auto left, auto, auto) { return left; });
    case kFilterUp:
      std::transform(row, row + length, above, row, std::plus<uchar>());
      return;
    case kFilterAverage:
      return add_predictions<Channels>(row, above, length, [](auto left, auto up, auto) { return (left + up) >> 1; });
    case kFilterPaeth:
      return add_predictions<Channels>(row, above, length, [](auto... around) { return paeth(around...); });
    default:
      throw DecodeError("damaged PNG: unknown filter");
  }
}

}  // namespace

cv::Mat inflate_plain_png(std::string_view bytes, cv::Size size, int channels) {
  const std::string compressed = joined_image_chunks(bytes);
  const int length = size.width * channels;
  // Each row starts with its filter. The extra row on top is the zeros above the first; those below are slack.
  const int slack_rows = 1 + static_cast<int>(kLoadSlack) / length;
  cv::Mat rows(1 + size.height + slack_rows, 1 + length, CV_8U);
  rows.row(0) = 0;
  rows.rowRange(1 + size.height, rows.rows) = 0;

  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (libdeflate_zlib_decompress(inflater.get(), compressed.data(), compressed.size(), rows.ptr(1),
                                 rows.step * size.height, nullptr) != LIBDEFLATE_SUCCESS) {
    throw DecodeError("damaged PNG: the pixels are cut short or fail their checksum");
  }
  constexpr std::array kUnfilters{unfilter_row<1>, unfilter_row<2>, unfilter_row<3>, unfilter_row<4>};
  for (int y = 1; y <= size.height; ++y) {
    kUnfilters.at(channels - 1)(*rows.ptr(y), rows.ptr(y) + 1, rows.ptr(y - 1) + 1, length);
  }
  return rows(cv::Rect(1, 1, length, size.height)).reshape(channels);
}

}  // namespace vantage
