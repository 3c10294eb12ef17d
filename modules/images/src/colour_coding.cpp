// The curves are those of ITU-R BT.2100.

#include "colour_coding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core.hpp>
#include <optional>

namespace vantage {
namespace {

constexpr int kBt2020Primaries = 9;
constexpr int kDisplayP3Primaries = 12;
constexpr int kPqTransfer = 16;
constexpr int kHlgTransfer = 18;

/// Nits. Light is counted in this unit, which is where ITU-R BT.2408 puts a white card.
constexpr double kPaperWhite = 203;
constexpr double kPqPeak = 10'000;
constexpr double kHlgPeak = 1'000;
/// Light up to this is kept as it is. All that is brighter shares the rest of the range, with a white card at 90%.
constexpr float kKnee = 0.6F;

/// A function on [0, 1], looked up because a frame has millions of samples.
class SampledCurve {
 public:
  explicit SampledCurve(double (*curve)(double)) {
    for (int i = 0; i <= kSteps; ++i) {
      values_[i] = static_cast<float>(curve(static_cast<double>(i) / kSteps));
    }
  }

  float operator()(float at) const { return values_[std::clamp(cvRound(at * kSteps), 0, kSteps)]; }

 private:
  static constexpr int kSteps = 16'383;
  std::array<float, kSteps + 1> values_{};
};

double light_of_pq(double signal) {
  const double root = std::pow(signal, 1 / 78.84375);
  return kPqPeak / kPaperWhite *
         std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
}

/// The scene's light, up to 1.
double light_of_hlg(double signal) {
  return signal <= 0.5 ? signal * signal / 3 : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

/// From the scene's light to a display's, whose gamma of 1.2 acts on luminance.
double hlg_gain(double luminance) { return kHlgPeak / kPaperWhite * std::pow(luminance, 0.2); }

double light_of_srgb(double signal) {
  return signal <= 0.04045 ? signal / 12.92 : std::pow((signal + 0.055) / 1.055, 2.4);
}

double srgb_of_light(double light) {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

/// Nothing for the primaries of sRGB and of standard television, which are close to them.
std::optional<cv::Matx33f> to_srgb_primaries(int primaries) {
  if (primaries == kBt2020Primaries) {
    return cv::Matx33f(1.6605F, -0.5876F, -0.0728F, -0.1246F, 1.1329F, -0.0083F, -0.0182F, -0.1006F, 1.1187F);
  }
  if (primaries == kDisplayP3Primaries) {
    return cv::Matx33f(1.2249F, -0.2249F, 0, -0.0421F, 1.0421F, 0, -0.0196F, -0.0786F, 1.0983F);
  }
  return std::nullopt;
}

/// All channels are dimmed alike, which keeps the hue.
cv::Vec3f rolled_off(const cv::Vec3f& light) {
  const float brightest = std::max({light[0], light[1], light[2]});
  const float excess = brightest - kKnee;
  return excess <= 0 ? light : light * ((kKnee + (1 - kKnee) * excess / (1 - kKnee + excess)) / brightest);
}

bool is_high_range(int transfer) { return transfer == kPqTransfer || transfer == kHlgTransfer; }

}  // namespace

bool ColourCoding::differs_from_srgb() const { return is_high_range(transfer) || to_srgb_primaries(primaries); }

cv::Mat to_srgb(const cv::Mat& pixels, ColourCoding coding) {
  static const SampledCurve kPq(light_of_pq);
  static const SampledCurve kHlg(light_of_hlg);
  static const SampledCurve kHlgGain(hlg_gain);
  static const SampledCurve kStandard(light_of_srgb);
  static const SampledCurve kEncoded(srgb_of_light);
  const bool hlg = coding.transfer == kHlgTransfer;
  const SampledCurve& light_of = hlg ? kHlg : coding.transfer == kPqTransfer ? kPq : kStandard;
  const cv::Matx33f mixing = to_srgb_primaries(coding.primaries).value_or(cv::Matx33f::eye());
  const int channels = pixels.channels();
  cv::Mat shown;
  pixels.convertTo(shown, CV_8U, static_cast<double>(UINT8_MAX) / UINT16_MAX);
  for (int y = 0; y < pixels.rows; ++y) {
    const auto* from = pixels.ptr<std::uint16_t>(y);
    uchar* to = shown.ptr(y);
    for (int x = 0; x < pixels.cols; ++x, from += channels, to += channels) {
      const auto light_in = [&](int channel) {
        return light_of(static_cast<float>(from[channel]) * (1.0F / UINT16_MAX));
      };
      cv::Vec3f light(light_in(0), light_in(1), light_in(2));
      light = mixing * (hlg ? light * kHlgGain(light.dot({0.2627F, 0.6780F, 0.0593F})) : light);
      light = is_high_range(coding.transfer) ? rolled_off(light) : light;
      for (int channel = 0; channel < 3; ++channel) {
        to[channel] = cv::saturate_cast<uchar>(UINT8_MAX * kEncoded(light[channel]));
      }
    }
  }
  return shown;
}

}  // namespace vantage
