#include "texture.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "box_sums.h"
#include "vantage/core/vectorize.h"

namespace vantage {
namespace {

/// Pictures are compared at the area of a square of this many pixels a side, which the tuned numbers assume.
constexpr double kComparedSide = 144;
/// The filters reach this far beyond the picture.
constexpr int kFilterMargin = 5;

cv::Mat at_compared_size(const cv::Mat& grey) {
  const double scale = kComparedSide / std::sqrt(static_cast<double>(grey.total()));
  if (scale > 0.9) {
    return grey;
  }
  cv::Mat small;
  cv::resize(grey, small, {cvCeil(grey.cols * scale), cvCeil(grey.rows * scale)}, 0, 0, cv::INTER_AREA);
  return small;
}

/// A band-pass filter, divided by its own local strength. `padded` has the filter margin all round.
VANTAGE_VECTORIZE cv::Mat1b detail_of(const Plane& padded, int stride, cv::Size size) {
  // In sixteenths of a grey level. A pattern of the first strength comes out half as strong as a bold one, and the
  // second caps the sums, so that they fit 16 bits.
  constexpr float kFaint = 4 * 16;
  constexpr std::int16_t kBold = 80 * 16;
  constexpr std::int16_t kSixteenOver49 = 21400;  // In units of 2^-16.
  const Plane slight = box_sums(box_sums(padded, stride, 2), stride, 2);
  Plane band = box_sums(padded, stride, 7);
  Plane strength(band.size());
  const std::ptrdiff_t centring = 2 * stride + 2;
  for (std::ptrdiff_t i = 0; i < std::ssize(band) - centring; ++i) {
    band[i] = static_cast<std::int16_t>(slight[i + centring] - (band[i] * kSixteenOver49 >> 16));
    strength[i] = std::min(static_cast<std::int16_t>(std::abs(band[i])), kBold);
  }
  strength = box_sums(strength, stride, 5);
  cv::Mat1b detail(size);
  for (int y = 0; y < size.height; ++y) {
    const std::int16_t* values = &band[y * stride + centring];
    const std::int16_t* strengths = &strength[y * stride];
    std::uint8_t* __restrict row = detail[y];
    for (int x = 0; x < size.width; ++x) {
      const float level = kPlainDetail + 0.5F + 25.0F * kDetailUnit * values[x] / (strengths[x] + 25 * kFaint);
      row[x] = std::clamp(static_cast<int>(level), 0, 2 * kPlainDetail - 1);
    }
  }
  return detail;
}

/// The logarithm of the local contrast at every second pixel. A pixel's contrast is its distance from the mean of its
/// 3 x 3 neighbours.
VANTAGE_VECTORIZE cv::Mat1b log_contrast_of(const Plane& padded, int stride, cv::Size halved) {
  constexpr int kSteps = 8;  // Per grey level.
  static const auto kLogarithms = [] {
    std::array<std::uint8_t, 256 * kSteps> table{};
    for (int i = 0; i < std::ssize(table); ++i) {
      table[i] = cv::saturate_cast<std::uint8_t>(kSharpnessUnit * std::log1p(2.0 * i / kSteps));
    }
    return table;
  }();
  Plane contrast = box_sums(padded, stride, 3);
  for (std::ptrdiff_t i = 0; i < std::ssize(contrast) - stride - 1; ++i) {
    contrast[i] = static_cast<std::int16_t>(std::abs(9 * padded[i + stride + 1] - contrast[i]));
  }
  contrast = box_sums(contrast, stride, 3);
  cv::Mat1b logarithms(halved);
  for (int y = 0; y < halved.height; ++y) {
    const std::int16_t* sums = &contrast[(2 * y + kFilterMargin - 2) * stride + kFilterMargin - 2];
    std::uint8_t* row = logarithms[y];
    for (int x = 0; x < halved.width; ++x) {
      row[x] = kLogarithms[sums[2 * x] * kSteps / 81];
    }
  }
  return logarithms;
}

}  // namespace

Texture::Texture(const cv::Mat& grey, const Window& window) : window_(window), grey_(at_compared_size(grey)) {
  cv::Mat bordered;
  cv::copyMakeBorder(grey_, bordered, kFilterMargin, kFilterMargin, kFilterMargin, kFilterMargin, cv::BORDER_REPLICATE);
  const Plane padded(bordered.datastart, bordered.dataend);
  detail_ = detail_of(padded, bordered.cols, grey_.size());

  const cv::Size halved((grey_.cols + 1) / 2, (grey_.rows + 1) / 2);
  const cv::Size cell(kCellSide, kCellSide);
  cv::blur(log_contrast_of(padded, bordered.cols, halved), sharpness_, cell);
  cv::resize(bordered(cv::Rect({kFilterMargin, kFilterMargin}, halved * 2)), brightness_, halved, 0, 0, cv::INTER_AREA);
  cv::blur(brightness_, brightness_, cell);

  cv::Mat fine;
  cv::Laplacian(grey_, fine, CV_16S);
  cv::Scalar spread;
  cv::meanStdDev(grey_, cv::noArray(), spread);
  const double finest = cv::norm(fine) / std::sqrt(static_cast<double>(fine.total()));
  overall_sharpness_ = static_cast<float>(std::log((finest + 1e-3) / (spread[0] + 1)));
}

const Texture& ModelTextures::operator[](int view) const {
  std::call_once(made_[view], [&] { textures_[view] = Texture(model_.views[view].grey, model_.images[view].window); });
  return textures_[view];
}

}  // namespace vantage
