#pragma once

#include <span>
#include <vector>

#include "crowding.h"
#include "vantage/cameras/frame.h"
#include "vantage/cameras/rotation_graph.h"

namespace vantage {

/// A rotation that some evidence proposes.
struct Vote {
  Eigen::Matrix3d rotation;
  double weight = 0;
};

/// From 1 for equal rotations to 0 for those too far apart to be one.
double likeness_of(const Eigen::Matrix3d& one, const Eigen::Matrix3d& other);

/// The mean of the heaviest group of votes that agree, with that group's weight.
Vote consensus(std::span<const Vote> votes);

struct Assembly {
  std::vector<Eigen::Matrix3d> rotations;
  /// Per view, the weight of the weakest joint between it and the largest group; 0 if there is no way there.
  std::vector<double> holds;
};

/// Joins the views into ever larger rigid groups, always the two whose edges agree most on how. `weights`
/// go by edge. `crowding`, if given, counts against a joint.
Assembly assemble_views(int views, std::span<const RelativeRotation> edges, std::span<const double> weights,
                        const Crowding* crowding = nullptr);

}  // namespace vantage
