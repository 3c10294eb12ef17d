#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "vantage/detection/framing.h"
#include "vantage/detection/options.h"
#include "vantage/features/image_features.h"

namespace vantage {

/// One file, cropped to its window and shrunk to working size.
struct Image {
  ImageFile source;
  std::string status;  ///< Empty while it can be used; otherwise unreadable, no_features, unrelated, ...
  std::string cause;
  cv::Size original;
  cv::Mat pixels;                 ///< 8-bit BGR. Empty if the file could not be read.
  cv::Mat mask;                   ///< Zero where those are to be ignored. Empty if none is.
  std::uint64_t fingerprint = 0;  ///< Of the pixels.

  /// Pixels of the original per picture unit.
  [[nodiscard]] float unit() const { return static_cast<float>(std::max(original.width, original.height)); }
  [[nodiscard]] cv::Point2f in_original(Point at) const {
    return cv::Point2f(cv::Size2f(original)) / 2 + unit() * cv::Point2f(at.real(), at.imag());
  }
};

/// The photographs of one job. An image's id is its index in both lists, and never changes. They are sorted by content,
/// so that file names cannot sway a result.
struct ImageSet {
  Framing framing;
  std::vector<Image> images;
  std::vector<ImageFeatures> features;

  /// The ids of the images that have no status, rising.
  [[nodiscard]] std::vector<int> usable() const;
};

/// Finds the framing from a sample of the files, then reads them all. They have no keypoints yet.
ImageSet load_images(std::span<const ImageFile> files, const FeatureOptions& options);
/// Reads the files with a framing that is already known.
ImageSet load_images(std::span<const ImageFile> files, const Framing& framing, const FeatureOptions& options);

/// The part of a picture that some pixels of a decoded copy show.
Window window_of(const cv::Rect& part, const LoadedImage& image);

}  // namespace vantage
