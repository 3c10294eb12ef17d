#include "describe.h"

#include <numeric>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

#include "shrink.h"
#include "vantage/core/angles.h"

namespace vantage {
namespace {

/// Less than Lowe's 1.6: a shrunken picture is sharp and free of noise, and yields half as many keypoints again.
constexpr double kBaseBlur = 1.3;
constexpr int kEdgeSide = 64;

Eigen::VectorXf as_vector(const cv::Mat& values) {
  return Eigen::Map<const Eigen::VectorXf>(values.ptr<float>(),
                                           static_cast<Eigen::Index>(values.total()) * values.channels());
}

/// How much of each cell slopes left, right, up and down, whatever its contrast.
Eigen::VectorXf edge_grid(const cv::Mat& grey) {
  constexpr float kFaintSlope = 4;
  cv::Mat small;
  grey.convertTo(small, CV_32F);
  cv::copyMakeBorder(shrink(small, {kEdgeSide, kEdgeSide}), small, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  cv::Mat slopes(kEdgeSide, kEdgeSide, CV_32FC4);
  for (int y = 0; y < kEdgeSide; ++y) {
    for (int x = 0; x < kEdgeSide; ++x) {
      const float dx = small.at<float>(y + 1, x + 2) - small.at<float>(y + 1, x);
      const float dy = small.at<float>(y + 2, x + 1) - small.at<float>(y, x + 1);
      slopes.at<cv::Vec4f>(y, x) =
          cv::Vec4f(std::max(dx, 0.0F), std::max(-dx, 0.0F), std::max(dy, 0.0F), std::max(-dy, 0.0F)) /
          std::sqrt(dx * dx + dy * dy + kFaintSlope * kFaintSlope);
    }
  }
  cv::pyrDown(shrink(slopes, {2 * kSketchCells, 2 * kSketchCells}), slopes);
  return as_vector(slopes);
}

Eigen::VectorXf thumbnail(const cv::Mat& pixels) {
  cv::Mat values;
  pixels.convertTo(values, CV_32F, 1.0 / 255);
  return as_vector(shrink(values, {kSketchCells, kSketchCells}));
}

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

void add_keypoints(const cv::Mat& grey, const cv::Mat& mask, const FeatureOptions& options, Sketch& sketch) {
  // SIFT applies its cap before its mask, so under a mask the cap is ours to apply.
  const auto sift = cv::SIFT::create(mask.empty() ? options.max_keypoints : 0, 3, options.contrast_threshold,
                                     options.edge_threshold, kBaseBlur, CV_8U);
  std::vector<cv::KeyPoint> found;
  cv::Mat histograms;
  sift->detectAndCompute(roughen_flat_areas(grey), mask, found, histograms);
  std::vector<int> ranking(found.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(
      ranking, {}, [&](int i) { return std::tuple(-found[i].response, found[i].pt.x, found[i].pt.y, found[i].angle); });
  ranking.resize(std::min<size_t>(ranking.size(), options.max_keypoints));

  // SIFT's doubling of the image reports every position a quarter of a pixel too far.
  const Point middle(static_cast<float>(grey.cols) / 2 - 0.25F, static_cast<float>(grey.rows) / 2 - 0.25F);
  const auto unit = static_cast<float>(std::max(grey.cols, grey.rows));
  for (const int i : ranking) {
    sketch.keypoints.push_back({(Point(found[i].pt.x, found[i].pt.y) - middle) / unit,
                                std::polar(1.0F, static_cast<float>(to_radians(found[i].angle))),
                                std::log(found[i].size / unit)});
    sketch.descriptors.push_back(
        root_sift(std::span<const std::uint8_t, kDescriptorLength>(histograms.ptr(i), kDescriptorLength)));
  }
}

}  // namespace

Sketch describe(const cv::Mat& pixels, const cv::Mat& mask, const FeatureOptions& options) {
  cv::Mat grey;
  cv::cvtColor(pixels, grey, cv::COLOR_BGR2GRAY);
  Sketch sketch;
  add_keypoints(grey, mask, options, sketch);
  sketch.edges = edge_grid(grey);
  sketch.colours = thumbnail(pixels);
  return sketch;
}

}  // namespace vantage
