#include "vantage/detection/framing.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "vantage/core/parallel.h"
#include "vantage/core/statistics.h"
#include "vantage/detection/shrink.h"

namespace vantage {
namespace {

constexpr int kSurveySide = 80;
constexpr size_t kLeastSurveyed = 5;
/// Local contrast in grey levels that sensor noise and compression stay under, once a picture is this small.
constexpr double kNoiseContrast = 1.5;
/// The camera moves if this share of the frame changes between pictures.
constexpr double kMovingSurroundings = 0.8;

cv::Mat survey_picture(const cv::Mat& pixels, cv::Size size) {
  cv::Mat grey;
  cv::cvtColor(pixels, grey, cv::COLOR_BGR2GRAY);
  return shrink(grey, size);
}

cv::Mat box_mean(const cv::Mat& values) {
  cv::Mat mean;
  cv::blur(values, mean, {3, 3});
  return mean;
}

/// Fine detail only, so that a change of exposure on a plain wall is no change.
cv::Mat detail_of(const cv::Mat& grey) {
  cv::Mat values;
  grey.convertTo(values, CV_32F);
  return values - box_mean(values);
}

/// Compares pictures with the background, allowing for half its contrast again in changes of light.
class ChangeMeter {
 public:
  explicit ChangeMeter(const cv::Mat& background)
      : detail_(detail_of(background)), contrast_(box_mean(cv::abs(detail_))) {}

  /// Grey levels; negative where the background's texture shows.
  [[nodiscard]] cv::Mat change(const cv::Mat& grey) const {
    return box_mean(cv::abs(detail_of(grey) - detail_)) - 0.5 * contrast_;
  }
  [[nodiscard]] cv::Mat textured() const { return contrast_ > kNoiseContrast; }

 private:
  cv::Mat detail_;
  cv::Mat contrast_;
};

cv::Mat median_picture(const std::vector<cv::Mat>& pictures) {
  // Bisection on the grey level, one bit at a time for all pixels at once.
  cv::Mat median = cv::Mat::zeros(pictures.front().size(), CV_8U);
  for (int bit = 128; bit > 0; bit /= 2) {
    const cv::Mat trial = median + bit;
    cv::Mat brighter = cv::Mat::zeros(median.size(), CV_8U);
    for (const cv::Mat& picture : pictures) {
      brighter += (picture >= trial) & 1;
    }
    trial.copyTo(median, brighter > static_cast<double>(pictures.size()) / 2);
  }
  return median;
}

/// The pixels that change in more pictures than one stray could explain.
cv::Mat moving_pixels(const ChangeMeter& meter, const std::vector<cv::Mat>& pictures) {
  const auto changes =
      parallel_map(static_cast<int>(pictures.size()), [&](int i) { return meter.change(pictures[i]); });
  std::vector<double> peaks(changes.size());
  for (size_t i = 0; i < changes.size(); ++i) {
    cv::minMaxLoc(changes[i], nullptr, &peaks[i]);
  }
  const double least_change = std::max(kNoiseContrast, 0.1 * median(peaks));
  cv::Mat count = cv::Mat::zeros(pictures.front().size(), CV_8U);
  for (const cv::Mat& change : changes) {
    count += (change > least_change) & 1;
  }
  return count > 1;
}

/// Whether there is texture around the moving region, or nearly wherever nothing moves. A little still texture within
/// the region may be a round object's outline.
bool has_background(const cv::Mat& textured, const cv::Mat& moving, const cv::Rect& region) {
  const double area = textured.size().area();
  const int around = cv::countNonZero(textured) - cv::countNonZero(textured(region));
  const int still = cv::countNonZero(textured & ~moving);
  return around > 0.04 * area || still > std::max(0.15 * area, 0.6 * cv::countNonZero(~moving));
}

}  // namespace

bool Framing::fits(cv::Size size) const { return std::abs(size.aspectRatio() / aspect - 1) < 0.02; }

cv::Rect Framing::crop(const LoadedImage& image) const {
  const cv::Rect whole({}, image.pixels.size());
  const cv::Point first(cvFloor(region.x * whole.width), cvFloor(region.y * whole.height));
  const cv::Point last(cvCeil(region.br().x * whole.width), cvCeil(region.br().y * whole.height));
  return fits(image.original) ? cv::Rect(first, last) & whole : whole;
}

Framing find_framing(std::span<const LoadedImage> images, bool ignore_background) {
  std::vector<double> aspects;
  for (const LoadedImage& image : images) {
    aspects.push_back(image.original.aspectRatio());
  }
  Framing framing;
  framing.aspect = median(aspects);
  const cv::Size size = size_with_area({framing.aspect, 1}, kSurveySide);
  std::vector<cv::Mat> pictures;
  for (const LoadedImage& image : images) {
    if (framing.fits(image.original)) {
      pictures.push_back(image.pixels);
    }
  }
  if (!ignore_background || pictures.size() < kLeastSurveyed || std::min(size.width, size.height) < 8) {
    return framing;
  }
  pictures = parallel_map(static_cast<int>(pictures.size()), [&](int i) { return survey_picture(pictures[i], size); });
  const cv::Mat background = median_picture(pictures);
  const ChangeMeter meter(background);
  const cv::Mat moving = moving_pixels(meter, pictures);
  if (cv::countNonZero(moving) < size.area() / 400) {
    return framing;
  }
  const cv::Rect box = (cv::boundingRect(moving) + cv::Size(4, 4) - cv::Point(2, 2)) & cv::Rect({}, size);
  const cv::Size2d whole = size;
  framing.region = {box.x / whole.width, box.y / whole.height, box.width / whole.width, box.height / whole.height};
  framing.surroundings_move = cv::countNonZero(moving) > kMovingSurroundings * size.area();
  if (has_background(meter.textured(), moving, box)) {
    framing.background = background;
  }
  return framing;
}

cv::Mat foreground_mask(const Framing& framing, const LoadedImage& image, const cv::Rect& part, cv::Size size) {
  cv::Mat mask = image.mask;
  if (!framing.background.empty() && framing.fits(image.original)) {
    cv::Mat changed =
        ChangeMeter(framing.background).change(survey_picture(image.pixels, framing.background.size())) > 0;
    cv::resize(changed, changed, image.pixels.size());
    mask = mask.empty() ? changed : cv::Mat(changed & mask);
  }
  return mask.empty() ? mask : shrink(mask(part), size) > 127;
}

}  // namespace vantage
