#include "samples.h"

#include <opencv2/imgproc.hpp>

namespace vantage {
namespace {

/// Hot pixels may lie above the range: this share of the samples, and one more pixel.
constexpr double kHotShare = 1e-4;
/// In floats, highlights may too, since 1 is only the white of paper there.
constexpr double kHighlightShare = 0.05;

bool has_alpha_channel(const cv::Mat& pixels) { return pixels.channels() % 2 == 0; }

cv::Mat colour_channels(const cv::Mat& pixels) {
  cv::Mat colour;
  if (pixels.channels() == 4) {
    cv::cvtColor(pixels, colour, cv::COLOR_RGBA2RGB);
  } else if (pixels.channels() == 2) {
    cv::extractChannel(pixels, colour, 0);
  }
  return has_alpha_channel(pixels) ? colour : pixels;
}

cv::Mat alpha_channel(const cv::Mat& pixels) {
  cv::Mat alpha;
  cv::extractChannel(pixels, alpha, pixels.channels() - 1);
  return alpha;
}

}  // namespace

double own_white(const cv::Mat& pixels) {
  const bool floats = pixels.depth() == CV_32F;
  const cv::Mat colour = colour_channels(pixels);
  const cv::Mat values = colour.reshape(1);
  const double outliers =
      (floats ? kHighlightShare : kHotShare) * static_cast<double>(values.total()) + colour.channels();
  double white = floats ? 1 : UINT8_MAX;
  while (white < UINT16_MAX && cv::countNonZero(values > white) > outliers) {
    white = floats ? 4 * white : 4 * white + 3;
  }
  return white;
}

cv::Mat to_eight_bits(const cv::Mat& pixels, WhiteLevels white) {
  if (pixels.depth() == CV_8U) {
    return pixels;
  }
  const double level = pixels.depth() == CV_32F ? white.floats : white.sixteen_bits;
  cv::Mat scaled;
  pixels.convertTo(scaled, CV_8U, UINT8_MAX / (level > 0 ? level : own_white(pixels)));
  if (has_alpha_channel(pixels)) {
    cv::insertChannel(to_eight_bits(alpha_channel(pixels)), scaled, pixels.channels() - 1);
  }
  return scaled;
}

Layers split_alpha(const StoredImage& image, WhiteLevels white) {
  const cv::Mat pixels = to_eight_bits(image.pixels, white);
  if (!has_alpha_channel(pixels)) {
    return {pixels, {}};
  }
  Layers layers{colour_channels(pixels), alpha_channel(pixels)};
  if (cv::countNonZero(~layers.alpha) == 0) {
    return {layers.colour, {}};
  }
  // Colour that was left under transparent pixels would yield keypoints.
  if (!image.premultiplied) {
    cv::Mat weights;
    cv::merge(std::vector<cv::Mat>(layers.colour.channels(), layers.alpha), weights);
    cv::multiply(layers.colour, weights, layers.colour, 1.0 / UINT8_MAX);
  }
  return layers;
}

// Exact halving is the one reduction for which OpenCV has vector code.
cv::Mat halved_towards(cv::Mat pixels, int wanted_side) {
  while (std::max(pixels.cols, pixels.rows) / 2 >= wanted_side && std::min(pixels.cols, pixels.rows) > 1) {
    const cv::Size half = pixels.size() / 2;
    cv::Mat smaller;
    cv::resize(pixels(cv::Rect({}, half * 2)), smaller, half, 0, 0, cv::INTER_AREA);
    pixels = smaller;
  }
  return pixels;
}

}  // namespace vantage
