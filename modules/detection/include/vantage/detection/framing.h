#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "vantage/images/load.h"

namespace vantage {

/// Sixteen levels each of blue, green and red.
inline constexpr int kColourBins = 4096;

/// What the photographs of one capture share: where the object moves, and what stands still behind it.
struct Framing {
  double aspect = 1;              ///< Width over height of the photographs that the rest applies to.
  cv::Rect2d region{0, 0, 1, 1};  ///< As shares of the width and the height.
  cv::Mat background;             ///< 8-bit grey, small. Empty if the background is plain or moves.
  /// Per colour bin, 255 if it is the object's and 0 if not. If there are any, a closer look takes only the object.
  cv::Mat object_colours;
  bool surroundings_move = false;  ///< Nearly all of the picture changes, as on a walk round the object. Not saved.

  [[nodiscard]] bool fits(cv::Size size) const;
  /// The pixels of the region in a decoded picture; all of them if it has another shape.
  [[nodiscard]] cv::Rect crop(const LoadedImage& image) const;
};

/// The framing of the given pictures, which must all be readable.
Framing find_framing(std::span<const LoadedImage> images, bool ignore_background);

/// The colours that are far commoner in the middle of the pictures than along their borders.
cv::Mat find_object_colours(std::span<const cv::Mat> pictures);

/// For a part of a picture at the given size, a mask that is zero where the user's is or the background's texture
/// shows. Empty if there is neither.
cv::Mat foreground_mask(const Framing& framing, const LoadedImage& image, const cv::Rect& part, cv::Size size);

}  // namespace vantage
