#pragma once

#include <algorithm>
#include <complex>

#include "vantage/cameras/frame.h"

namespace vantage {

/// A perspective camera, ready to project. It turns about the world's origin, where the object is, which keeps a turn
/// nearly independent of a shift.
class Projector {
 public:
  Projector(CameraPose pose, const Lens& lens) : pose_(std::move(pose)), lens_(lens) {}

  struct Projection {
    Eigen::Vector3d turned;  ///< The point after the rotation alone.
    Eigen::Vector2d ray;
    Eigen::Vector2d error;
    Eigen::Matrix<double, 2, 3> by_local;
  };

  [[nodiscard]] Projection project(const Eigen::Vector3d& point, const Eigen::Vector2d& at) const {
    Projection image;
    image.turned = pose_.rotation * point;
    const double nearness = 1 / (image.turned.z() + pose_.translation.z());
    image.ray = nearness * (image.turned + pose_.translation).head<2>();
    const double bend = 1 + lens_.radial * image.ray.squaredNorm();
    image.error = at - lens_.centre - lens_.focal * bend * image.ray;
    const Eigen::Matrix2d by_ray =
        lens_.focal * nearness *
        (bend * Eigen::Matrix2d::Identity() + 2 * lens_.radial * image.ray * image.ray.transpose());
    image.by_local.leftCols<2>() = by_ray;
    image.by_local.col(2) = -by_ray * image.ray;
    return image;
  }

  [[nodiscard]] Eigen::Matrix<double, 2, 3> by_point(const Projection& image) const {
    return image.by_local * pose_.rotation;
  }

  /// By the six numbers that `moved` takes.
  [[nodiscard]] static Eigen::Matrix<double, 2, 6> by_camera(const Projection& image) {
    Eigen::Matrix<double, 2, 6> jacobian;
    for (int row = 0; row < 2; ++row) {
      jacobian.block<1, 3>(row, 0) = image.turned.cross(image.by_local.row(row).transpose());
    }
    jacobian.rightCols<3>() = image.by_local;
    return jacobian;
  }

  /// By the logarithm of the focal length, the radial term and the principal point.
  [[nodiscard]] Eigen::Matrix<double, 2, 4> by_lens(const Projection& image) const {
    Eigen::Matrix<double, 2, 4> jacobian;
    jacobian.rightCols<2>().setIdentity();
    jacobian.col(0) = lens_.focal * (1 + lens_.radial * image.ray.squaredNorm()) * image.ray;
    jacobian.col(1) = lens_.focal * image.ray.squaredNorm() * image.ray;
    return jacobian;
  }

 private:
  CameraPose pose_;
  Lens lens_;
};

/// The pose after a step of a rotation vector and a shift. The distance to the origin changes by a factor, as the focal
/// length does, so that backing away while zooming in is a straight line.
inline CameraPose moved(const CameraPose& pose, const Eigen::Matrix<double, 6, 1>& step) {
  CameraPose next{rotation_by(step.head<3>()) * pose.rotation, pose.translation + step.tail<3>()};
  if (std::abs(step[5]) < pose.translation.z()) {
    next.translation.z() = pose.translation.z() * std::exp(step[5] / pose.translation.z());
  }
  return next;
}

}  // namespace vantage
