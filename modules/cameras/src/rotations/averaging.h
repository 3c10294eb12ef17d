#pragma once

#include <span>
#include <vector>

#include "vantage/cameras/frame.h"
#include "vantage/cameras/rotation_graph.h"

namespace vantage {

/// How much an edge counts for its own mirror image, which one pair can hardly tell from it.
inline constexpr double kMirroredTrust = 0.7;

struct Averaged {
  std::vector<Eigen::Matrix3d> rotations;
  double stretch = 1;              ///< True angles over guessed ones.
  std::vector<double> agreements;  ///< Per edge, from 1 if the rotations explain it to 0.
};

/// Robust rotation averaging by Gauss-Newton; only the first `moving` rotations move. An edge's axis and
/// roll are precise and its angle is not, but the roll gathered round a loop is the area inside it (Gauss-Bonnet),
/// which fixes the angles.
Averaged average_rotations(std::vector<Eigen::Matrix3d> start, int moving, std::span<const RelativeRotation> edges);

}  // namespace vantage
