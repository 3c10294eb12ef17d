#pragma once

#include <span>
#include <vector>

#include "vantage/core/angles.h"
#include "vantage/visibility/inference.h"

namespace vantage {

/// A circle on the sphere, traced as centre + across cos(angle) + along sin(angle). By default the equator.
struct SphereRing {
  Eigen::Vector3d centre = Eigen::Vector3d::Zero();
  Eigen::Vector3d across = Eigen::Vector3d::UnitX();
  Eigen::Vector3d along = Eigen::Vector3d::UnitY();

  /// The points `radius` radians from the unit vector `axis`.
  static SphereRing about(const Eigen::Vector3d& axis, double radius);
  [[nodiscard]] Viewpoint at(double angle) const;
};

/// A part of a ring that no edge crosses.
struct Stretch {
  double middle;
  double length;
};

/// By angle, then by feature.
void sort_ends(std::vector<ArcEnd>& ends);

/// The arrangement that the features make on one ring.
struct RingCut {
  std::vector<int> visible_at_start;  ///< The features that are visible just before the first end.
  std::vector<ArcEnd> ends;           ///< By rising angle in [0, 2 pi).

  RingCut(const SphereRing& ring, std::span<const HalfSpace> features);

  /// Goes once round. `change(feature, visible)` keeps the caller's state, starting from nothing visible, and
  /// `visit(stretch)` is called for each stretch while that state holds.
  template <typename Change, typename Visit>
  void walk(const Change& change, const Visit& visit) const {
    for (const int feature : visible_at_start) {
      change(feature, true);
    }
    if (ends.empty()) {
      visit(Stretch{0, kTurn});
      return;
    }
    double previous = ends.back().angle - kTurn;
    for (const ArcEnd& end : ends) {
      if (end.angle - previous > kThinnestCell) {
        visit(Stretch{(previous + end.angle) / 2, end.angle - previous});
      }
      change(end.feature, end.enters);
      previous = end.angle;
    }
  }
};

}  // namespace vantage
