#include "vantage/cameras/reconstruction.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <limits>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Newton's method doubles the digits each time, and starts within a few per cent.
constexpr int kUndistortionSteps = 3;
/// Rays that meet at less than this leave the depth open.
constexpr double kLeastParallax = to_radians(1);
}  // namespace

Eigen::Vector3d Lens::ray(const Eigen::Vector2d& at) const {
  const Eigen::Vector2d bent = (at - centre) / focal;
  const double bend = radial * bent.squaredNorm();
  double scale = 1;
  for (int step = 0; step < kUndistortionSteps; ++step) {
    scale -= (scale * (1 + bend * scale * scale) - 1) / std::max(0.1, 1 + 3 * bend * scale * scale);
  }
  return (scale * bent).homogeneous();
}

Measurement measurement_of(const ImageFeatures& image, int view, int keypoint) {
  const Point at = image.keypoints[keypoint].at;
  return {view, keypoint, {at.real(), at.imag()}, image.precision(keypoint)};
}

Reconstruction Reconstruction::blank(std::span<const ImageFeatures> images) {
  Reconstruction scene{{}, std::vector<int>(images.size()), {}, {}, false, std::vector<PoseEvidence>(images.size())};
  scene.poses.resize(images.size());
  for (int view = 0; view < scene.views(); ++view) {
    const double stated = images[view].stated_focal;
    scene.set_camera(view, {}, {stated > 0 ? stated : 1, 0, stated}, {});
    scene.poses[view].reset();
  }
  return scene;
}

void Reconstruction::set_camera(int view, const CameraPose& pose, const Lens& lens, const PoseEvidence& known) {
  poses[view] = pose;
  evidence[view] = known;
  lens_of[view] = static_cast<int>(std::ranges::find(lenses, lens) - lenses.begin());
  if (lens_of[view] == std::ssize(lenses)) {
    lenses.push_back(lens);
  }
}

std::vector<int> Reconstruction::posed() const {
  return those_of(all_indices(views()), [&](int view) { return poses[view].has_value(); });
}

double Reconstruction::misfit(const Eigen::Vector3d& position, const Measurement& seen) const {
  const Eigen::Vector3d local = pose(seen.view)(position);
  return local.z() > 0 ? seen.precision * (lens(seen.view).project(local) - seen.at).squaredNorm()
                       : std::numeric_limits<double>::infinity();
}

std::optional<Eigen::Vector3d> triangulate(const Reconstruction& scene, std::span<const Measurement> measurements) {
  Eigen::Matrix3d curvature = Eigen::Matrix3d::Zero();
  Eigen::Vector3d pull = Eigen::Vector3d::Zero();
  Eigen::Vector3d mean = Eigen::Vector3d::Zero();
  for (const Measurement& seen : measurements) {
    const CameraPose& pose = scene.pose(seen.view);
    const Eigen::Vector3d ray = (pose.rotation.transpose() * scene.lens(seen.view).ray(seen.at)).normalized();
    const Eigen::Matrix3d across = seen.precision * (Eigen::Matrix3d::Identity() - ray * ray.transpose());
    curvature += across;
    pull += across * pose.centre();
    mean += ray / static_cast<double>(measurements.size());
  }
  if (mean.norm() > std::cos(kLeastParallax / 2)) {
    return std::nullopt;
  }
  return curvature.inverse() * pull;
}

std::vector<std::vector<int>> points_by_keypoint(const Reconstruction& scene, std::span<const ImageFeatures> images) {
  auto point_of = each_of(images, [](const ImageFeatures& image) { return std::vector<int>(image.size(), -1); });
  for (int point = 0; point < std::ssize(scene.points); ++point) {
    for (const Measurement& seen : scene.points[point].measurements) {
      point_of[seen.view][seen.keypoint] = point;
    }
  }
  return point_of;
}

void colour_points(Reconstruction& scene, std::span<const ImageFeatures> images) {
  for (ScenePoint& point : scene.points) {
    const Measurement& seen = point.measurements[point.measurements.size() / 2];
    const ImageFeatures& image = images[seen.view];
    Eigen::Array<std::uint8_t, 3, 1>::Map(point.colour.data()) =
        image.colour_at(image.keypoints[seen.keypoint].at).reverse().cast<std::uint8_t>();
  }
}

Reconstruction fitted_part(Reconstruction scene) {
  for (int view = 0; view < scene.views(); ++view) {
    if (!scene.evidence[view].fitted) {
      scene.poses[view].reset();
    }
  }
  return scene;
}

Reconstruction select_views(const Reconstruction& scene, const std::vector<int>& views) {
  if (scene.poses.empty()) {
    return {};
  }
  Reconstruction selected{scene.lenses, {}, {}, {}, scene.from_turntable};
  std::vector<int> new_view(scene.views(), -1);
  for (const int view : views) {
    if (view >= 0 && new_view[view] < 0) {
      new_view[view] = selected.views();
    }
    selected.lens_of.push_back(view >= 0 ? scene.lens_of[view] : 0);
    selected.poses.push_back(view >= 0 ? scene.poses[view] : std::nullopt);
    if (!scene.evidence.empty()) {
      selected.evidence.push_back(view >= 0 ? scene.evidence[view] : PoseEvidence());
    }
  }
  for (ScenePoint point : scene.points) {
    for (Measurement& seen : point.measurements) {
      seen.view = new_view[seen.view];
    }
    std::erase_if(point.measurements, [](const Measurement& seen) { return seen.view < 0; });
    std::ranges::sort(point.measurements, {}, &Measurement::view);
    if (point.measurements.size() > 1) {
      selected.points.push_back(std::move(point));
    }
  }
  return selected;
}

}  // namespace vantage
