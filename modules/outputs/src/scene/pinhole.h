#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

#include "vantage/cameras/reconstruction.h"

namespace vantage {

/// A camera without distortion. Pixels count from the picture's corner.
struct Pinhole {
  cv::Size size;
  double focal = 0;                                  ///< Pixels.
  Eigen::Vector2d offset = Eigen::Vector2d::Zero();  ///< Of the principal point from the middle of the picture.

  bool operator==(const Pinhole&) const = default;
  [[nodiscard]] Eigen::Vector2d centre() const { return Eigen::Vector2d(size.width, size.height) / 2 + offset; }
  [[nodiscard]] Eigen::Vector2d project(const Eigen::Vector3d& local) const {
    return centre() + focal * local.head<2>() / local.z();
  }
};

/// The pinhole of the same size and scale, zoomed in just enough that no pixel is left blank.
Pinhole pinhole_for(const Lens& lens, cv::Size size);

/// The picture as that pinhole would have taken it.
cv::Mat undistort(const cv::Mat& picture, const Lens& lens, const Pinhole& pinhole);

/// One exported image.
struct SceneFrame {
  int view = 0;
  std::string name;  ///< Within images/.
  Pinhole pinhole;
  bool masked = false;       ///< Whether it has a file in masks/.
  bool transparent = false;  ///< Whether it has an alpha channel.
};

}  // namespace vantage
