#pragma once

#include <opencv2/core/mat.hpp>

#include "vantage/cameras/matching.h"
#include "vantage/images/load.h"

namespace vantage {

/// How closely to look at a photograph.
struct Scrutiny {
  int side = 0;  ///< Its detailed part is shrunk to the area of a square with this side.
  int keypoints = 0;
  double contrast = 0;  ///< SIFT's threshold. Faint keypoints cost time even where stronger ones crowd them out.

  /// The longer side to decode, which leaves room for the detail to fill a part of the picture.
  [[nodiscard]] int decoded_side() const { return 2 * side; }
};

/// For every view of a capture with close steps, and of any other; for views that need more; and for exporting
/// photographs that are larger still.
inline constexpr Scrutiny kQuickLook{300, 600, 0.012};
inline constexpr Scrutiny kFirstLook{400, 1000, 0.012};
inline constexpr Scrutiny kCloserLook{600, 2500, 0.004};
inline constexpr Scrutiny kFinestLook{1000, 3000, 0.004};

/// The focal length in picture units that a picture's EXIF data gives, or 0.
double stated_focal_of(const LoadedImage& image);

/// From the pixels of a decoded picture, counted from its corner, to picture units.
class PictureScale {
 public:
  explicit PictureScale(const LoadedImage& image);

  [[nodiscard]] Eigen::Vector2d to_units(const Eigen::Vector2d& at) const { return (at - middle_) * pixel_; }
  [[nodiscard]] double pixel() const { return pixel_; }

 private:
  double pixel_;
  Eigen::Vector2d middle_;
};

/// The keypoints of the whole picture, surroundings included. There are none if it could not be read.
SceneView find_scene_keypoints(const LoadedImage& image, const Scrutiny& scrutiny);

}  // namespace vantage
