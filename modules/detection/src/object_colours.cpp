#include "object_colours.h"

#include <opencv2/imgproc.hpp>

#include "vantage/core/statistics.h"
#include "vantage/detection/framing.h"
#include "vantage/detection/shrink.h"

namespace vantage {
namespace {

/// How common a colour may be along the border, against the middle, to be surely or perhaps the object's.
constexpr double kSureBorderShare = 0.15;
constexpr double kDoubtfulBorderShare = 0.7;

int colour_bin(const cv::Vec3b& colour) { return colour[0] / 16 * 256 + colour[1] / 16 * 16 + colour[2] / 16; }

}  // namespace

cv::Mat find_object_colours(std::span<const cv::Mat> pictures) {
  cv::Mat_<float> border(1, kColourBins, 0.0F);
  cv::Mat_<float> centre(1, kColourBins, 0.0F);
  for (const cv::Mat_<cv::Vec3b> picture : pictures) {
    const cv::Rect inner(picture.size() / 16, picture.size() * 7 / 8);
    const cv::Rect middle(picture.size() / 4, picture.size() / 2);
    for (auto pixel = picture.begin(); pixel != picture.end(); ++pixel) {
      border(colour_bin(*pixel)) += inner.contains(pixel.pos()) ? 0 : 1;
      centre(colour_bin(*pixel)) += middle.contains(pixel.pos()) ? 1 : 0;
    }
  }
  // Colours that neither has shown go with the object.
  const cv::Mat ratio = (border / cv::sum(border)[0]) / (centre / cv::sum(centre)[0] + 1e-4);
  return (ratio < kSureBorderShare) | ((ratio < kDoubtfulBorderShare) & 127);
}

/// The largest patch of sure colours, with the doubtful colours inside its convex hull.
cv::Mat object_mask(const LoadedImage& image, const cv::Mat& object_colours) {
  if (!image.mask.empty()) {
    return image.mask;
  }
  const cv::Mat_<cv::Vec3b> small = shrink(image.pixels, size_with_area(image.pixels.size(), 160));
  cv::Mat_<std::uint8_t> map(small.size());
  std::transform(small.begin(), small.end(), map.begin(),
                 [&](const cv::Vec3b& colour) { return object_colours.data[colour_bin(colour)]; });
  cv::medianBlur(map, map, 3);
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(map == 255, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  const auto largest =
      std::ranges::max_element(outlines, {}, [](const auto& outline) { return cv::contourArea(outline); });
  if (largest == outlines.end() || cv::contourArea(*largest) < map.size().area() / 400.0) {
    return {};
  }
  std::vector<cv::Point> hull;
  cv::convexHull(*largest, hull);
  cv::Mat mask = cv::Mat::zeros(map.size(), CV_8U);
  cv::fillConvexPoly(mask, hull, 255);
  mask &= map > 0;
  cv::fillPoly(mask, std::vector{*largest}, 255);
  cv::morphologyEx(mask, mask, cv::MORPH_CLOSE, cv::getStructuringElement(cv::MORPH_ELLIPSE, {15, 15}));
  cv::dilate(mask, mask, {});
  cv::resize(mask, mask, image.pixels.size());
  return mask > 127;
}

/// A pigment shows best in the channel that it absorbs, so the darkest channel counts more than the brightness.
cv::Mat evenly_exposed(const cv::Mat& pixels, const cv::Mat& mask) {
  constexpr double kHighlight = 230;
  cv::Mat_<std::uint8_t> grey;
  cv::cvtColor(pixels, grey, cv::COLOR_BGR2GRAY);
  std::vector<std::uint8_t> levels;
  for (int i = 0; i < static_cast<int>(grey.total()); ++i) {
    const auto& colour = pixels.at<cv::Vec3b>(i);
    grey(i) = (grey(i) + 3 * std::min({colour[0], colour[1], colour[2]})) / 4;
    if (mask.data[i] != 0) {
      levels.push_back(grey(i));
    }
  }
  return grey * (kHighlight / std::max<int>(1, quantile(levels, 0.98)));
}

}  // namespace vantage
