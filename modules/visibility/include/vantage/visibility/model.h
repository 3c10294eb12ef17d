#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "vantage/visibility/sign_matrix.h"

namespace vantage {

/// Where the viewpoints lie. The circle is the sphere's equator, z = 0.
enum class Space { kCircle, kSphere };

/// A unit vector.
using Viewpoint = Eigen::Vector3d;

/// The viewpoints from which a feature is visible: an arc of the circle or a disc of the sphere (section 2).
struct HalfSpace {
  Eigen::Vector3d normal = Eigen::Vector3d::UnitX();
  double threshold = 0;

  [[nodiscard]] bool contains(const Viewpoint& v) const {
    return v.x() * normal.x() + v.y() * normal.y() + v.z() * normal.z() > threshold;
  }

  /// Radians from the normal to the edge.
  [[nodiscard]] double radius() const;
  /// Radians from `v` to the edge; negative outside.
  [[nodiscard]] double depth(const Viewpoint& v) const;

  static HalfSpace nowhere() { return {Eigen::Vector3d::UnitX(), 2}; }
  static HalfSpace everywhere() { return {Eigen::Vector3d::UnitX(), -2}; }
  /// The arc from `start` anticlockwise through `length` radians.
  static HalfSpace arc(double start, double length);
};

/// The paper's V and F.
struct VisibilityModel {
  Space space = Space::kCircle;
  std::vector<Viewpoint> viewpoints;
  std::vector<HalfSpace> features;
};

/// The viewpoint at an azimuth and an elevation in radians.
Viewpoint viewpoint_at(double azimuth, double elevation = 0);
/// Radians in [0, 2 pi), anticlockwise from the x axis.
double azimuth_of(const Viewpoint& v);

/// The visibility matrix: what each viewpoint sees.
SignMatrix predict(std::span<const Viewpoint> viewpoints, std::span<const HalfSpace> features);
inline SignMatrix predict(const VisibilityModel& model) { return predict(model.viewpoints, model.features); }

}  // namespace vantage
