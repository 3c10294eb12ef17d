#include "vantage/cameras/frame.h"

#include <Eigen/Eigenvalues>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// The pull of the points' middle on the origin, per camera. It decides only where the optical axes are parallel.
constexpr double kPullOfPoints = 0.001;
/// Cameras lie on a ring if their spread across its plane is under this share of the lesser spread within it.
constexpr double kRingFlatness = 0.15;
/// A picture whose rows slope by this much (a sine) counts half as evidence of what is level.
constexpr double kLevelSlope = 0.1;
/// The weight of the pictures' mean upward direction beside their level rows. It decides only if all face one way.
constexpr double kPullOfTops = 0.02;

/// The point nearest to all optical axes: what the photographer aimed at.
Eigen::Vector3d aim_of(const Reconstruction& scene) {
  Eigen::Vector3d middle;
  for (int axis = 0; axis < 3; ++axis) {
    middle[axis] = median(each_of(scene.points, [&](const ScenePoint& point) { return point.position[axis]; }));
  }
  Eigen::Matrix3d curvature = Eigen::Matrix3d::Zero();
  Eigen::Vector3d pull = Eigen::Vector3d::Zero();
  for (const int view : scene.posed()) {
    const Eigen::Vector3d axis = scene.pose(view).rotation.row(2);
    const Eigen::Matrix3d across = Eigen::Matrix3d::Identity() - axis * axis.transpose();
    curvature += across + kPullOfPoints * Eigen::Matrix3d::Identity();
    pull += across * scene.pose(view).centre() + kPullOfPoints * middle;
  }
  return curvature.inverse() * pull;
}

/// People hold a camera level, so up is at right angles to the rows of most pictures. If the cameras lie on a ring, up
/// is its axis, which also holds for a camera on its side.
Eigen::Vector3d upward_of(const Reconstruction& scene, const Eigen::Vector3d& aim) {
  const std::vector<int> views = scene.posed();
  Eigen::Matrix3Xd directions(3, views.size());
  Eigen::Vector3d tops = Eigen::Vector3d::Zero();
  for (int i = 0; i < std::ssize(views); ++i) {
    directions.col(i) = (scene.pose(views[i]).centre() - aim).normalized();
    tops -= scene.pose(views[i]).rotation.row(1) / static_cast<double>(views.size());
  }
  const Eigen::Vector3d mean = directions.rowwise().mean();
  directions.colwise() -= mean;
  const auto spread =
      Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>().computeDirect(directions.lazyProduct(directions.transpose()));
  Eigen::Vector3d up = spread.eigenvectors().col(0);
  if (spread.eigenvalues()[0] > kRingFlatness * kRingFlatness * spread.eigenvalues()[1] ||
      spread.eigenvalues()[1] < kRingFlatness * spread.eigenvalues()[2]) {
    up = tops.normalized();
    for (int round = 0; round < 10; ++round) {
      Eigen::Matrix3d slopes = -kPullOfTops * static_cast<double>(views.size()) * tops * tops.transpose();
      for (const int view : views) {
        const Eigen::Vector3d right = scene.pose(view).rotation.row(0);
        slopes += right * right.transpose() / (1 + std::pow(right.dot(up) / kLevelSlope, 2));
      }
      up = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>().computeDirect(slopes).eigenvectors().col(0);
    }
  }
  // If the pictures' tops do not say which end is up, the cameras are above the object.
  return up.dot(tops + kLevelSlope * mean) < 0 ? -up : up;
}

}  // namespace

Eigen::Vector3d rotation_vector(const Eigen::Matrix3d& rotation) {
  const Eigen::AngleAxisd turn(rotation);
  return turn.angle() * turn.axis();
}

Eigen::Matrix3d mean_rotation(const Eigen::Matrix3d& sum) {
  const Eigen::Vector3d z = sum.row(2).normalized();
  const Eigen::Vector3d x = (sum.row(0).transpose() + sum.row(1).transpose().cross(z)).normalized();
  const Eigen::Vector3d y = z.cross(x).normalized();
  Eigen::Matrix3d rotation;
  rotation << y.cross(z).transpose(), y.transpose(), z.transpose();
  return rotation;
}

double roll_of(const CameraPose& pose) { return std::atan2(pose.rotation(0, 2), -pose.rotation(1, 2)); }

CameraPose aimed_camera(const Eigen::Vector3d& viewpoint, double roll) {
  const double azimuth = std::atan2(viewpoint.y(), viewpoint.x());
  const Eigen::Vector3d right(-std::sin(azimuth), std::cos(azimuth), 0);
  Eigen::Matrix3d level;
  level << right.transpose(), right.cross(viewpoint).transpose(), -viewpoint.transpose();
  return rolled(aimed_camera(level), roll);
}

void change_frame(Reconstruction& scene, const Eigen::Vector3d& origin, const Eigen::Matrix3d& rotation, double scale) {
  for (std::optional<CameraPose>& pose : scene.poses) {
    if (pose) {
      pose = CameraPose{pose->rotation * rotation.transpose(), scale * (*pose)(origin)};
    }
  }
  for (PoseEvidence& known : scene.evidence) {
    known.covariance = rotation * known.covariance * rotation.transpose();
  }
  for (ScenePoint& point : scene.points) {
    point.position = scale * rotation * (point.position - origin);
  }
}

void stand_upright(Reconstruction& scene) {
  const std::vector<int> views = scene.posed();
  if (views.empty()) {
    return;
  }
  const Eigen::Vector3d aim = aim_of(scene);
  double distance = 0;
  for (const int view : views) {
    distance += (scene.pose(view).centre() - aim).norm() / static_cast<double>(views.size());
  }
  const Eigen::Vector3d up = upward_of(scene, aim);
  const Eigen::Vector3d hinge = up.head<2>().isZero() ? Eigen::Vector3d(1, 0, 0) : Eigen::Vector3d(up.y(), -up.x(), 0);
  change_frame(scene, aim, rotation_by(std::atan2(up.head<2>().norm(), up.z()) * hinge.normalized()),
               kCameraDistance / distance);
}

Reconstruction depth_mirrored(Reconstruction scene) {
  for (std::optional<CameraPose>& pose : scene.poses) {
    if (pose) {
      pose->rotation = rotation_by(kPi * pose->translation.normalized()) * pose->rotation;
    }
  }
  for (ScenePoint& point : scene.points) {
    point.position *= -1;
  }
  return scene;
}

}  // namespace vantage
