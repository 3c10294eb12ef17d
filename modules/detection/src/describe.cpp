#include "describe.h"

#include <opencv2/imgproc.hpp>

#include "vantage/detection/keypoints.h"
#include "vantage/detection/shrink.h"

namespace vantage {
namespace {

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
  cv::pyrDown(shrink(slopes, {2 * kGridCells, 2 * kGridCells}), slopes);
  return as_vector(slopes);
}

Eigen::VectorXf colour_grid(const cv::Mat& pixels) {
  cv::Mat values;
  pixels.convertTo(values, CV_32F, 1.0 / 255);
  return as_vector(shrink(values, {kGridCells, kGridCells}));
}

}  // namespace

std::vector<std::uint8_t> fine_detail(const cv::Mat& grey) {
  const cv::Size window(5, 5);
  constexpr float kFaintMark = 4;  // Grey levels; a mark this faint keeps half its strength.
  constexpr int kPlain = 128;
  constexpr int kUsualStrength = 50;
  cv::Mat marks;
  cv::Mat local;
  grey.convertTo(marks, CV_32F);
  marks = shrink(marks, {kDetailSide, kDetailSide});
  cv::blur(marks, local, window);
  marks -= local;
  cv::blur(cv::abs(marks), local, window);
  std::vector<std::uint8_t> detail(kDetailStride * kDetailStride, kPlain);
  const cv::Mat padded(kDetailStride, kDetailStride, CV_8U, detail.data());
  cv::Mat(marks / (local + kFaintMark))
      .convertTo(padded(cv::Rect(kDetailMargin, kDetailMargin, kDetailSide, kDetailSide)), CV_8U, kUsualStrength,
                 kPlain);
  return detail;
}

ImageFeatures describe(const cv::Mat& pixels, const Window& window) {
  cv::Mat grey;
  cv::cvtColor(pixels, grey, cv::COLOR_BGR2GRAY);
  ImageFeatures image;
  image.window = window;
  image.thumbnail = {{std::make_shared<cv::Mat>(pixels), pixels.data}, pixels.cols, pixels.rows};
  image.edges = edge_grid(grey);
  image.colours = colour_grid(pixels);
  image.detail = fine_detail(grey);
  return image;
}

}  // namespace vantage
