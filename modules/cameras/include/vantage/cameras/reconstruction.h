#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "vantage/features/image_features.h"

namespace vantage {

/// Lengths are in picture units, so one lens serves portrait and landscape pictures of any resolution.
struct Lens {
  double focal = 1;         ///< Picture units.
  double radial = 0;        ///< A ray at (x, y, 1) lands at centre + focal * (1 + radial * (x^2 + y^2)) * (x, y).
  double stated_focal = 0;  ///< What the photographs' EXIF data says, or 0.
  Eigen::Vector2d centre = Eigen::Vector2d::Zero();  ///< The principal point, which a crop moves off the middle.

  bool operator==(const Lens&) const = default;
  [[nodiscard]] Eigen::Vector2d project(const Eigen::Vector3d& local) const {
    const Eigen::Vector2d ray = local.head<2>() / local.z();
    return centre + focal * (1 + radial * ray.squaredNorm()) * ray;
  }
  /// The inverse of `project`, with z = 1.
  [[nodiscard]] Eigen::Vector3d ray(const Eigen::Vector2d& at) const;
};

/// From the world to a camera whose x is right, y down and z forward, as in COLMAP.
struct CameraPose {
  Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();
  Eigen::Vector3d translation = Eigen::Vector3d::Zero();

  [[nodiscard]] Eigen::Vector3d operator()(const Eigen::Vector3d& point) const {
    return rotation * point + translation;
  }
  [[nodiscard]] Eigen::Vector3d centre() const { return -rotation.transpose() * translation; }
};

/// Where one view shows a point.
struct Measurement {
  int view = 0;
  int keypoint = 0;
  Eigen::Vector2d at = Eigen::Vector2d::Zero();
  double precision = 0;  ///< One over the variance of `at`.
};

/// Keypoint `keypoint` of an image whose id is `view`.
Measurement measurement_of(const ImageFeatures& image, int view, int keypoint);

struct ScenePoint {
  Eigen::Vector3d position = Eigen::Vector3d::Zero();
  std::vector<Measurement> measurements;  ///< By rising view, and at most one per view.
  std::array<std::uint8_t, 3> colour{};   ///< Red, green and blue.
};

/// Nine in ten normal errors lie within this many deviations.
inline constexpr double kNineInTen = 1.645;

/// How well a view's pose is known.
struct PoseEvidence {
  /// Whether its position and lens were fitted to points. If not, only its rotation means anything.
  bool fitted = true;
  double confidence = 0;                                 ///< From 0 to 1, that it is not somewhere else altogether.
  Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();  ///< Of a small turn of the camera about the world's axes.

  /// Radians; nine views in ten lie this close to the truth.
  [[nodiscard]] double uncertainty() const { return kNineInTen * std::sqrt(covariance.trace()); }
  /// For a rotation that is as uncertain about every axis.
  static PoseEvidence rough(double confidence, double uncertainty) {
    return {false, confidence, Eigen::Matrix3d::Identity() * std::pow(uncertainty / kNineInTen, 2) / 3};
  }
};

/// Perspective cameras and the points that they see. Everything that goes by view goes by the image's id.
struct Reconstruction {
  std::vector<Lens> lenses;
  std::vector<int> lens_of;                      ///< Per view, an index into `lenses`.
  std::vector<std::optional<CameraPose>> poses;  ///< Per view; empty if it is not placed.
  std::vector<ScenePoint> points;
  /// The cameras are one still camera carried round to a ring's angles, good to a degree or two, not each its own fit.
  bool from_turntable = false;
  std::vector<PoseEvidence> evidence{};  ///< Per view. A scene that is read back for an export has none.

  /// No poses yet, and one lens for each focal length that the images state.
  static Reconstruction blank(std::span<const ImageFeatures> images);

  [[nodiscard]] int views() const { return static_cast<int>(poses.size()); }
  [[nodiscard]] const Lens& lens(int view) const { return lenses[lens_of[view]]; }
  /// The pose of a view that has one.
  [[nodiscard]] const CameraPose& pose(int view) const { return *poses[view]; }  // NOLINT(bugprone-unchecked-*)
  /// Gives a view a camera. Views with equal lenses share one.
  void set_camera(int view, const CameraPose& pose, const Lens& lens, const PoseEvidence& known);
  /// The views that have a pose, rising.
  [[nodiscard]] std::vector<int> posed() const;
  /// The squared reprojection error in standard deviations; infinite if the point is behind the camera.
  [[nodiscard]] double misfit(const Eigen::Vector3d& position, const Measurement& seen) const;
};

/// The point nearest to the rays of the measurements, unless they are too nearly parallel to fix one.
std::optional<Eigen::Vector3d> triangulate(const Reconstruction& scene, std::span<const Measurement> measurements);

/// Per view and keypoint, the point that it shows, or -1.
std::vector<std::vector<int>> points_by_keypoint(const Reconstruction& scene, std::span<const ImageFeatures> images);

/// From the images' thumbnails.
void colour_points(Reconstruction& scene, std::span<const ImageFeatures> images);

/// The scene without the cameras that were not fitted to points.
Reconstruction fitted_part(Reconstruction scene);

/// The same scene with `views[i]` as view i. A negative entry gives a view without a camera.
Reconstruction select_views(const Reconstruction& scene, const std::vector<int>& views);

}  // namespace vantage
