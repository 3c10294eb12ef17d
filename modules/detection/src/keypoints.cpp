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
/// The blur of the finest level of a coarse sampling, in the picture's own pixels.
constexpr double kCoarseBlur = 0.9;
constexpr int kLayers = 3;
/// SIFT's doubling of the image reports every position this many pixels too far.
constexpr float kDoublingShift = 0.25F;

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

/// SIFT's descriptors from a pyramid that starts at the picture's own size, where they take a quarter of the samples.
cv::Mat coarse_histograms(const cv::Mat& grey, std::vector<cv::KeyPoint> keypoints) {
  for (cv::KeyPoint& keypoint : keypoints) {
    const int level = std::max(0, cvFloor(kLayers * std::log2(keypoint.size / 2 / kCoarseBlur)));
    keypoint.octave = level / kLayers | level % kLayers << 8;
    keypoint.pt -= cv::Point2f(kDoublingShift, kDoublingShift);
  }
  cv::Mat histograms;
  cv::SIFT::create(0, kLayers, 0, 0, kCoarseBlur, CV_8U)->compute(grey, keypoints, histograms);
  return histograms;
}

}  // namespace

ImageFeatures detect_keypoints(const cv::Mat& grey, const cv::Mat& mask, const FeatureOptions& options,
                               Sampling sampling) {
  // SIFT applies its cap before its mask, so under a mask the cap is ours to apply.
  const auto sift = cv::SIFT::create(mask.empty() ? options.max_keypoints : 0, kLayers, options.contrast_threshold,
                                     options.edge_threshold, kBaseBlur, CV_8U);
  std::vector<cv::KeyPoint> found;
  cv::Mat histograms;
  const cv::Mat rough = roughen_flat_areas(grey);
  const bool at_once = sampling == Sampling::kFine && !options.upright;
  sift->detectAndCompute(rough, mask, found, at_once ? cv::OutputArray(histograms) : cv::noArray());
  if (options.upright) {
    for (cv::KeyPoint& keypoint : found) {
      keypoint.angle = 0;
    }
    cv::KeyPointsFilter::removeDuplicated(found);
  }
  if (!found.empty() && sampling == Sampling::kCoarse) {
    histograms = coarse_histograms(grey, found);
  } else if (!found.empty() && !at_once) {
    sift->compute(rough, found, histograms);
  }
  std::vector<int> ranking = all_indices(static_cast<int>(found.size()));
  std::ranges::sort(
      ranking, {}, [&](int i) { return std::tuple(-found[i].response, found[i].pt.x, found[i].pt.y, found[i].angle); });
  ranking.resize(std::min<size_t>(ranking.size(), options.max_keypoints));

  const Point middle(static_cast<float>(grey.cols) / 2 - 0.5F + kDoublingShift,
                     static_cast<float>(grey.rows) / 2 - 0.5F + kDoublingShift);
  const auto unit = static_cast<float>(std::max(grey.cols, grey.rows));
  ImageFeatures image;
  image.pixel = 1 / unit;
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
