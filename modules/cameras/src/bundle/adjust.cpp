#include "vantage/cameras/adjust.h"

#include <Eigen/Cholesky>

#include "bundle_adjuster.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// The longest tracks, so that each camera has `per_view` if it can.
std::vector<ScenePoint> fitted_points(const Reconstruction& scene, int per_view) {
  // A track costs the square of its length, and tells little more about the cameras past this many views.
  constexpr size_t kLongestTrack = 16;
  std::vector<int> counts(scene.views());
  std::vector<ScenePoint> points;
  const auto length_of = [&](int i) { return scene.points[i].measurements.size(); };
  for (const int i : best_of(all_indices(static_cast<int>(scene.points.size())), scene.points.size(), length_of)) {
    const size_t length = length_of(i);
    const size_t kept = std::min(length, kLongestTrack);
    ScenePoint point{scene.points[i].position, std::vector<Measurement>(kept), {}};
    for (size_t k = 0; k < kept; ++k) {
      point.measurements[k] = scene.points[i].measurements[(k * length + i % length) / kept];
    }
    const auto is_needed = [&](const Measurement& seen) { return counts[seen.view] < per_view; };
    if (length > 1 && std::ranges::any_of(point.measurements, is_needed)) {
      for (const Measurement& seen : point.measurements) {
        ++counts[seen.view];
      }
      points.push_back(std::move(point));
    }
  }
  return points;
}

}  // namespace

void adjust_scene(Reconstruction& scene, const AdjustOptions& options, std::span<const TurnPrior> turns) {
  const std::vector<ScenePoint> fitted = fitted_points(scene, options.points_per_view);
  BundleAdjuster adjuster(scene, fitted, options, turns);
  adjuster.descend();
  scene.lenses = adjuster.cameras().lenses;
  for (int camera = 0; const int view : scene.posed()) {
    scene.poses[view] = adjuster.cameras().poses[camera++];
  }
  // Then every point follows the cameras, with all its measurements.
  const BundleAdjuster settled(scene, scene.points, options, {});
  for (size_t i = 0; i < scene.points.size(); ++i) {
    scene.points[i].position = settled.positions()[i];
  }
}

void drop_outliers(Reconstruction& scene, double deviations) {
  for (ScenePoint& point : scene.points) {
    std::erase_if(point.measurements, [&](const Measurement& seen) {
      return !(scene.misfit(point.position, seen) < deviations * deviations);
    });
  }
  std::erase_if(scene.points, [](const ScenePoint& point) { return point.measurements.size() < 2; });
}

void estimate_covariances(Reconstruction& scene) {
  // What the points cannot show, such as a lens that the model does not fit or where the middle of the object is.
  constexpr double kUnmodelled = to_radians(0.35);
  const std::vector<int> views = scene.posed();
  const std::vector<ScenePoint> points = fitted_points(scene, 100);
  Eigen::MatrixXd hessian =
      BundleAdjuster(scene, points, {.free_centre = !scene.lenses.front().centre.isZero()}, {}).linearise().dense(1);
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors(hessian);
  // Each camera's turn in the world's frame, less the mean turn, as a function of the unknowns.
  Eigen::MatrixXd turns = Eigen::MatrixXd::Zero(hessian.rows(), 3 * std::ssize(views));
  for (int camera = 0; camera < std::ssize(views); ++camera) {
    const Eigen::Matrix3d& rotation = scene.pose(views[camera]).rotation;
    turns.middleRows<3>(kPoseParameters * camera) = -rotation.replicate(1, std::ssize(views)) / std::ssize(views);
    turns.block<3, 3>(kPoseParameters * camera, 3 * camera) += rotation;
  }
  factors.matrixL().solveInPlace(turns);
  for (int camera = 0; camera < std::ssize(views); ++camera) {
    const auto whitened = turns.middleCols<3>(3 * camera);
    scene.evidence[views[camera]].covariance =
        whitened.transpose().lazyProduct(whitened) + kUnmodelled * kUnmodelled * Eigen::Matrix3d::Identity();
  }
}

}  // namespace vantage
