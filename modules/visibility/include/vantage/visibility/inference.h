#pragma once

#include <span>
#include <vector>

#include "vantage/visibility/model.h"

namespace vantage {

// What a model says about views that were never taken (section 1). All of it is computed from the arrangement of the
// features' edges. Anything thinner than kThinnestCell is taken for rounding error between edges that coincide.

inline constexpr double kThinnestCell = 1e-7;

/// The sphere has up to n (n - 1) + 2 cells for n features.
inline constexpr int kMostFeaturesForSphereCells = 1000;

/// The viewpoints less than `radius` radians from `centre`.
struct Region {
  Viewpoint centre;
  double radius = 0;
};

/// A place where a feature comes into view, or goes out of it, as the angle grows.
struct ArcEnd {
  double angle;
  int feature;
  bool enters;
};

struct CellPart {
  int cell = 0;  ///< Equal for parts that see the same features.
  Region region;
};

std::vector<int> visible_features(std::span<const HalfSpace> features, const Viewpoint& viewpoint);

/// Where a feature is hidden.
inline HalfSpace complement(const HalfSpace& feature) { return {-feature.normal, -feature.threshold}; }

/// Where all of the features are visible together; empty if nowhere. On the circle this is every such arc, widest
/// first. On the sphere it is the largest disc from all of which they are.
std::vector<Region> common_regions(Space space, std::span<const HalfSpace> features);

/// Every set of features that some viewpoint sees. On the circle: every arc between two ends, by rising angle.
/// On the sphere: one disc inside each cell; more than kMostFeaturesForSphereCells is an InputError.
std::vector<CellPart> list_cells(Space space, std::span<const HalfSpace> features);

/// The cyclic ordering of section 4.1, anticlockwise from angle 0. Ends that coincide are in the features' order.
std::vector<ArcEnd> arc_ends(std::span<const HalfSpace> features);

}  // namespace vantage
