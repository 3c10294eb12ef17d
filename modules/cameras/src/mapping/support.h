#pragma once

#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/core/angles.h"
#include "vantage/features/view_graph.h"

namespace vantage {

/// Views that are farther apart than this are not compared.
inline constexpr double kSameSide = to_radians(45);

/// At a lower probability than this the pixels refute a pose.
inline constexpr double kRefuted = 0.05;

/// How far the pixels bear a pose out. A view that is laid on a side of the object that only looks alike fits its
/// matches perfectly, but does not show the other points that should be visible from there.
struct Support {
  /// By the angle between the two views, in equal bins: the points that were looked for, and those found.
  Eigen::Array3d sought = Eigen::Array3d::Zero();
  Eigen::Array3d found = Eigen::Array3d::Zero();

  void operator+=(const Support& other) {
    sought += other.sought;
    found += other.found;
  }
  /// That the pose is right, if `usual` is how the capture's other views bear each other out. They are 0 if nothing
  /// could be compared.
  [[nodiscard]] double log_odds(const Support& usual) const;
};

/// About the radians between two cameras as seen from the object, and more if one is nearer to it.
double separation(const CameraPose& one, const CameraPose& other);

/// The `count` other posed views with the least separation from a posed view, nearest first.
std::vector<int> nearest_views(const Reconstruction& scene, int view, int count);

/// Looks in a posed view for a sample of the scene's points, each as the nearest other view of it shows it. The result
/// goes by that other view.
std::vector<Support> support_of(const ViewGraph& graph, const Reconstruction& scene, int view);

}  // namespace vantage
