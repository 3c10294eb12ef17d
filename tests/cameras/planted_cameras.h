#pragma once

#include "../features/planted_object.h"
#include "vantage/cameras/reconstruction.h"

namespace vantage::planted {

/// A walk that climbs and sinks, and is not quite aimed at the object.
inline std::vector<Shot> wavy_walk(int views, double focal = 1, double radial = 0) {
  Random random(5);
  std::vector<Shot> shots;
  for (int view = 0; view < views; ++view) {
    Shot& shot =
        shots.emplace_back(shot_from(360.0 * view / views, 22 + 14 * std::sin(3 * kTurn * view / views), 0, focal));
    shot.translation += Eigen::Vector3d{random.uniform(-0.1, 0.1), random.uniform(-0.1, 0.1), 0};
    shot.radial = radial;
  }
  return shots;
}

/// The true cameras, without points.
inline Reconstruction scene_of(const std::vector<Shot>& shots) {
  Reconstruction scene{{}, std::vector<int>(shots.size()), {}, {}, false, std::vector<PoseEvidence>(shots.size())};
  scene.poses.resize(shots.size());
  for (int view = 0; const Shot& shot : shots) {
    scene.set_camera(view++, {shot.rotation, shot.translation}, {shot.focal, shot.radial}, {});
  }
  return scene;
}

inline double degrees_between(const Eigen::Matrix3d& one, const Eigen::Matrix3d& other) {
  return to_degrees(2 * std::asin(std::min(1.0, (one - other).norm() / std::sqrt(8.0))));
}

/// The largest error of a posed camera's rotation against the first's, which no choice of frame changes.
inline double degrees_off(const Reconstruction& found, const std::vector<Shot>& truth) {
  const std::vector<int> views = found.posed();
  const Eigen::Matrix3d frame = truth[views.at(0)].rotation.transpose() * found.pose(views[0]).rotation;
  double worst = 0;
  for (const int view : views) {
    worst = std::max(worst, degrees_between(found.pose(view).rotation, truth[view].rotation * frame));
  }
  return worst;
}

}  // namespace vantage::planted
