#include "ring.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace vantage {

SphereRing SphereRing::about(const Eigen::Vector3d& axis, double radius) {
  const double azimuth = azimuth_of(axis);
  const double elevation = std::atan2(axis.z(), std::hypot(axis.x(), axis.y()));
  return {std::cos(radius) * axis, std::sin(radius) * viewpoint_at(azimuth + kPi / 2),
          std::sin(radius) * viewpoint_at(azimuth, elevation + kPi / 2)};
}

Viewpoint SphereRing::at(double angle) const { return centre + across * std::cos(angle) + along * std::sin(angle); }

void sort_ends(std::vector<ArcEnd>& ends) {
  std::ranges::sort(ends, {}, [](const ArcEnd& c) { return std::tuple(c.angle, c.feature); });
}

RingCut::RingCut(const SphereRing& ring, std::span<const HalfSpace> features) {
  for (int j = 0; j < static_cast<int>(features.size()); ++j) {
    // The feature is visible where x cos(angle) + y sin(angle) > level.
    const double x = features[j].normal.dot(ring.across);
    const double y = features[j].normal.dot(ring.along);
    const double level = features[j].threshold - features[j].normal.dot(ring.centre);
    const double reach = std::sqrt(x * x + y * y);
    bool visible = level < 0;
    if (std::abs(level) < reach) {
      const double middle = std::atan2(y, x);
      const double half = std::acos(level / reach);
      const double enters = wrap_positive(middle - half);
      const double leaves = wrap_positive(middle + half);
      ends.push_back({enters, j, true});
      ends.push_back({leaves, j, false});
      visible = leaves < enters;
    }
    if (visible) {
      visible_at_start.push_back(j);
    }
  }
  sort_ends(ends);
}

}  // namespace vantage
