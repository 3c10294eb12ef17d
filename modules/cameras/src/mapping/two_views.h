#pragma once

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/view_graph.h"

namespace vantage {

/// One surface point in two pictures, as homogeneous points or rays with z = 1.
struct RayPair {
  Eigen::Vector3d a;
  Eigen::Vector3d b;
  double precision = 0;  ///< Of their x and y.

  /// Sampson's squared distance from b' F a = 0, in standard deviations.
  [[nodiscard]] double misfit(const Eigen::Matrix3d& epipolar) const {
    const Eigen::Vector3d line = epipolar * a;
    const double error = line.dot(b);
    return precision * error * error /
           (line.head<2>().squaredNorm() + (epipolar.transpose() * b).head<2>().squaredNorm());
  }
};

RayPair ray_pair(const Measurement& a, const Lens& lens_a, const Measurement& b, const Lens& lens_b);

/// Those of all a pair's matches, through the scene's lenses.
std::vector<RayPair> ray_pairs(const ViewGraph& graph, const Reconstruction& scene, ViewPair pair);

Eigen::Matrix3d essential_between(const CameraPose& a, const CameraPose& b);

/// The poses of camera b, one unit from a camera a at the origin, that most pairs fit, by RANSAC on the five-point
/// algorithm. The best comes first. The other, if any, is the best with a clearly different rotation: a flat or distant
/// object fits two about equally.
std::vector<CameraPose> fit_relative_poses(std::span<const RayPair> pairs);

}  // namespace vantage
