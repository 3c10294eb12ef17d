#include "vantage/detection/keypoints.h"

#include <algorithm>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Less than Lowe's 1.6: a shrunken picture is sharp and free of noise, and yields half as many keypoints again.
constexpr double kBaseBlur = 1.3;

/// SIFT takes every pixel of a perfectly flat area for an extremum and tries to refine it, which on a white background
/// doubles its time. Noise of one grey level breaks the ties, and is far too faint to yield a keypoint.
cv::Mat roughen_flat_areas(const cv::Mat& grey) {
  cv::Mat range;
  cv::morphologyEx(grey, range, cv::MORPH_GRADIENT, cv::getStructuringElement(cv::MORPH_RECT, {5, 5}));
  cv::Mat noise(grey.size(), CV_8U);
  cv::RNG().fill(noise, cv::RNG::UNIFORM, 0, 2);
  cv::Mat rough = grey.clone();
  cv::subtract(grey, noise, rough, range == 0);
  return rough;
}

}  // namespace

ImageFeatures detect_keypoints(const cv::Mat& grey, const cv::Mat& mask, const FeatureOptions& options) {
  // SIFT applies its cap before its mask, so under a mask the cap is ours to apply.
  const auto sift = cv::SIFT::create(mask.empty() ? options.max_keypoints : 0, 3, options.contrast_threshold,
                                     options.edge_threshold, kBaseBlur, CV_8U);
  std::vector<cv::KeyPoint> found;
  cv::Mat histograms;
  const cv::Mat rough = roughen_flat_areas(grey);
  if (options.upright) {
    sift->detect(rough, found, mask);
    for (cv::KeyPoint& keypoint : found) {
      keypoint.angle = 0;
    }
    cv::KeyPointsFilter::removeDuplicated(found);
  }
  if (!options.upright || !found.empty()) {
    sift->detectAndCompute(rough, mask, found, histograms, options.upright);
  }
  std::vector<int> ranking = all_indices(static_cast<int>(found.size()));
  std::ranges::sort(
      ranking, {}, [&](int i) { return std::tuple(-found[i].response, found[i].pt.x, found[i].pt.y, found[i].angle); });
  ranking.resize(std::min<size_t>(ranking.size(), options.max_keypoints));

  // SIFT's doubling of the image reports every position a quarter of a pixel too far.
  const Point middle(static_cast<float>(grey.cols) / 2 - 0.25F, static_cast<float>(grey.rows) / 2 - 0.25F);
  const auto unit = static_cast<float>(std::max(grey.cols, grey.rows));
  ImageFeatures image;
  for (const int i : ranking) {
    image.keypoints.push_back({(Point(found[i].pt.x, found[i].pt.y) - middle) / unit,
                               std::polar(1.0F, static_cast<float>(to_radians(found[i].angle))),
                               std::log(found[i].size / unit)});
    image.descriptors.push_back(
        root_sift(std::span<const std::uint8_t, kDescriptorLength>(histograms.ptr(i), kDescriptorLength)));
  }
  return image;
}

}  // namespace vantage
