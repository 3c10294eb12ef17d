#include "scene_keypoints.h"

#include <opencv2/imgproc.hpp>

#include "vantage/detection/keypoints.h"
#include "vantage/detection/shrink.h"

namespace vantage {
namespace {

/// Detail is looked for in a thumbnail of this longer side. This share of it may be cut off at each edge, and this
/// many of the thumbnail's pixels are then added back, so that keypoints at the outline keep their surroundings.
constexpr int kThumbnailSide = 96;
constexpr double kDetailCutOff = 0.004;
constexpr int kDetailMargin = 3;
/// Coarse enough that blur and a pixel of error in a camera do not show.
constexpr double kComparedSide = 110;

cv::Range detailed_range(const cv::Mat& detail, int dimension) {
  cv::Mat sums;
  cv::reduce(detail, sums, dimension, cv::REDUCE_SUM);
  const double allowed = kDetailCutOff * cv::sum(sums)[0];
  const int size = static_cast<int>(sums.total());
  cv::Range range(0, size);
  for (double cut = 0; range.size() > 1 && (cut += sums.at<float>(range.start)) < allowed;) {
    ++range.start;
  }
  for (double cut = 0; range.size() > 1 && (cut += sums.at<float>(range.end - 1)) < allowed;) {
    --range.end;
  }
  return {std::max(0, range.start - kDetailMargin), std::min(size, range.end + kDetailMargin)};
}

/// The box that holds nearly all of a picture's detail. Pixels spent on a plain backdrop would be wasted.
cv::Rect detailed_box(const cv::Mat& grey) {
  const int step = std::clamp(std::max(grey.cols, grey.rows) / kThumbnailSide, 1, std::min(grey.cols, grey.rows));
  const cv::Size size = grey.size() / step;
  cv::Mat thumbnail;
  cv::Mat detail;
  cv::resize(grey(cv::Rect({}, size * step)), thumbnail, size, 0, 0, cv::INTER_AREA);
  cv::Laplacian(thumbnail, detail, CV_32F);
  detail = detail.mul(detail);
  const cv::Range columns = detailed_range(detail, 0);
  const cv::Range rows = detailed_range(detail, 1);
  return {columns.start * step, rows.start * step, columns.size() * step, rows.size() * step};
}

Thumbnail thumbnail_of(const cv::Mat& grey, const cv::Rect& box, const PictureScale& scale) {
  const int step = std::max(1, cvRound(std::sqrt(box.area()) / kComparedSide));
  const cv::Size size = box.size() / step;
  Thumbnail thumbnail{{}, scale.to_units({box.x, box.y}), step * scale.pixel()};
  if (std::min(size.width, size.height) > 1) {
    thumbnail.cells.resize(size.height, size.width);
    cv::resize(grey(cv::Rect(box.tl(), size * step)), cv::Mat(size, CV_8U, thumbnail.cells.data()), size, 0, 0,
               cv::INTER_AREA);
  }
  return thumbnail;
}

}  // namespace

PictureScale::PictureScale(const LoadedImage& image) {
  // Decoding halves a picture and rounds its size, so the ratio of the sizes is only nearly the scale.
  const int longer = std::max(image.original.width, image.original.height);
  const double reduction =
      std::exp2(std::round(std::log2(static_cast<double>(longer) / std::max(image.pixels.cols, image.pixels.rows))));
  pixel_ = reduction / longer;
  middle_ = Eigen::Vector2d(image.original.width, image.original.height) / (2 * reduction);
}

double stated_focal_of(const LoadedImage& image) {
  const double shape = image.ok() ? std::min(image.original.aspectRatio(), 1 / image.original.aspectRatio()) : 1;
  // Rounded, so that portrait and landscape pictures share the lens.
  return std::round(1e3 * image.focal_35mm.value_or(0) * std::hypot(1, shape) / std::hypot(36, 24)) / 1e3;
}

SceneView find_scene_keypoints(const LoadedImage& image, const Scrutiny& scrutiny) {
  if (!image.ok()) {
    return {};
  }
  cv::Mat grey;
  cv::cvtColor(image.pixels, grey, cv::COLOR_BGR2GRAY);
  if (!image.mask.empty()) {
    grey &= image.mask;
  }
  const cv::Rect box = detailed_box(grey);
  const cv::Size size = size_with_area(box.size(), std::min<double>(scrutiny.side, std::sqrt(box.area())));
  FeatureOptions options;
  options.max_keypoints = scrutiny.keypoints;
  options.contrast_threshold = scrutiny.contrast;
  SceneView view{detect_keypoints(shrink(grey(box), size),
                                  image.mask.empty() ? cv::Mat() : cv::Mat(shrink(image.mask(box), size) > 127),
                                  options, Sampling::kCoarse)};

  const PictureScale scale(image);
  const Eigen::Array2d stretch(static_cast<double>(box.width) / size.width,
                               static_cast<double>(box.height) / size.height);
  const Eigen::Array2d middle(box.x + box.width / 2.0, box.y + box.height / 2.0);
  const int unit = std::max(size.width, size.height);
  view.pixel = static_cast<float>(stretch.mean() * scale.pixel());
  for (Keypoint& keypoint : view.features.keypoints) {
    const Eigen::Vector2f at =
        scale.to_units(middle + stretch * unit * Eigen::Array2d(keypoint.at.real(), keypoint.at.imag())).cast<float>();
    keypoint.at = {at.x(), at.y()};
    keypoint.log_size += std::log(static_cast<float>(unit) * view.pixel);
  }
  view.thumbnail = thumbnail_of(grey, box, scale);
  return view;
}

}  // namespace vantage
