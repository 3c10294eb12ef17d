#pragma once

#include <Eigen/Geometry>

#include "vantage/cameras/reconstruction.h"

namespace vantage {

/// In the world's frame the object is at the origin, z is up, and the cameras are this far away on average.
inline constexpr double kCameraDistance = 4;

/// About the vector, by its length in radians.
inline Eigen::Matrix3d rotation_by(const Eigen::Vector3d& vector) {
  return Eigen::AngleAxisd(vector.norm(), vector.normalized()).matrix();
}
inline Eigen::Matrix3d about_x(double radians) { return rotation_by({radians, 0, 0}); }
inline Eigen::Matrix3d about_z(double radians) { return rotation_by({0, 0, radians}); }
/// The inverse of `rotation_by`.
Eigen::Vector3d rotation_vector(const Eigen::Matrix3d& rotation);
/// The rotation nearest to a weighted sum of rotations that roughly agree.
Eigen::Matrix3d mean_rotation(const Eigen::Matrix3d& sum);

/// The direction from the object towards a camera.
inline Eigen::Vector3d viewpoint_of(const CameraPose& pose) { return pose.centre().normalized(); }
/// Radians clockwise by which a camera's picture is turned from having z upwards.
double roll_of(const CameraPose& pose);
/// A camera of which only the rotation is known looks straight at the object.
inline CameraPose aimed_camera(const Eigen::Matrix3d& rotation) { return {rotation, {0, 0, kCameraDistance}}; }
CameraPose aimed_camera(const Eigen::Vector3d& viewpoint, double roll);
/// The camera that sees the object `radians` farther round the z axis.
inline CameraPose carried_round(const CameraPose& pose, double radians) {
  return {pose.rotation * about_z(-radians), pose.translation};
}
/// The same camera with its picture turned clockwise.
inline CameraPose rolled(const CameraPose& pose, double radians) {
  return {about_z(radians) * pose.rotation, about_z(radians) * pose.translation};
}

/// Moves the whole scene, so that what was at p is at scale * rotation * (p - origin).
void change_frame(Reconstruction& scene, const Eigen::Vector3d& origin, const Eigen::Matrix3d& rotation, double scale);

/// Brings a scene into the world's frame. One that is nearly upright keeps its azimuths.
void stand_upright(Reconstruction& scene);

/// Through a long lens, the object turned inside out through the origin looks the same to cameras rolled half a turn.
Reconstruction depth_mirrored(Reconstruction scene);

}  // namespace vantage
