#include "vantage/detection/extract.h"

#include <opencv2/imgproc.hpp>

#include "object_colours.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/detection/keypoints.h"
#include "vantage/detection/shrink.h"

namespace vantage {
namespace {

/// Detail is looked for in a thumbnail of this longer side. This share of it may be cut off at each edge, and this
/// many of the thumbnail's pixels are then added back, so that keypoints at the outline keep their surroundings.
constexpr int kThumbnailSide = 96;
constexpr double kDetailCutOff = 0.004;
constexpr int kOutlineMargin = 3;
/// A picture has pixels to spare if it has this share of the side that is asked for.
constexpr double kSparePixels = 0.75;
/// An object alone is enlarged by at most this factor.
constexpr double kMostEnlargement = 1.2;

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
  return {std::max(0, range.start - kOutlineMargin), std::min(size, range.end + kOutlineMargin)};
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

/// Takes over the keypoints of a copy of `part` that has the given size.
void take_keypoints(ImageFeatures& features, ImageFeatures found, const Window& part, cv::Size size) {
  const auto longer = static_cast<float>(std::max(size.width, size.height));
  const Point pixel(part.size.real() / static_cast<float>(size.width),
                    part.size.imag() / static_cast<float>(size.height));
  features.pixel = (pixel.real() + pixel.imag()) / 2;
  for (Keypoint& keypoint : found.keypoints) {
    keypoint.at = part.centre + longer * Point(keypoint.at.real() * pixel.real(), keypoint.at.imag() * pixel.imag());
    keypoint.log_size += std::log(longer * features.pixel);
  }
  features.keypoints = std::move(found.keypoints);
  features.descriptors = std::move(found.descriptors);
}

cv::Mat in_grey(const cv::Mat& pixels) {
  cv::Mat grey;
  cv::cvtColor(pixels, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

}  // namespace

void find_keypoints(ImageFeatures& features, const LoadedImage& image, const Framing& framing, FeatureOptions options,
                    const Resolution& resolution) {
  LoadedImage masked = image;
  const cv::Mat object = framing.object_colours.empty() ? cv::Mat() : object_mask(image, framing.object_colours);
  cv::Mat grey;
  cv::Rect box;
  if (object.empty()) {
    grey = image.mask.empty() ? in_grey(image.pixels) : in_grey(image.pixels) & image.mask;
    box = detailed_box(grey(framing.crop(image))) + framing.crop(image).tl();
  } else {
    masked.mask = object;
    grey = evenly_exposed(image.pixels, object);
    box = cv::boundingRect(object);
    box = (box + box.size() / 4 - cv::Point(box.size() / 8)) & cv::Rect({}, grey.size());
  }
  const double available = std::sqrt(box.area());
  const bool spare_pixels = object.empty() && available > kSparePixels * resolution.side;
  // An object alone has few keypoints, and yields finer ones if it is enlarged.
  const cv::Size size = size_with_area(
      box.size(), std::min<double>(resolution.side, (object.empty() ? 1 : kMostEnlargement) * available));
  // Its fainter ones would only be noise, which hides how alike two views are.
  options.max_keypoints = object.empty() ? resolution.keypoints : options.max_keypoints;
  options.contrast_threshold = spare_pixels ? resolution.contrast : options.contrast_threshold;
  take_keypoints(features,
                 detect_keypoints(shrink(grey(box), size), foreground_mask(framing, masked, box, size), options,
                                  spare_pixels ? Sampling::kCoarse : Sampling::kFine),
                 window_of(box, image), size);
}

void extract_keypoints(ImageSet& set, std::span<const int> views, const FeatureOptions& options,
                       const std::optional<Resolution>& resolution) {
  constexpr int kLeastKeypoints = 4;
  Progress progress("Finding keypoints", std::ssize(views));
  parallel_for(static_cast<int>(views.size()), [&](int i) {
    Image& image = set.images[views[i]];
    ImageFeatures& features = set.features[views[i]];
    const LoadedImage loaded = resolution ? load_image(image.source, resolution->decoded_side()) : LoadedImage();
    if (loaded.ok()) {
      find_keypoints(features, loaded, set.framing, options, *resolution);
    }
    if (!loaded.ok() || features.size() < kLeastKeypoints) {
      take_keypoints(features, detect_keypoints(in_grey(image.pixels), image.mask, options), features.window,
                     image.pixels.size());
    }
    if (features.size() < kLeastKeypoints) {
      image.status = "no_features";
      image.cause = "it is blank, or shows only the background";
    }
    progress.advance();
  });
}

}  // namespace vantage
