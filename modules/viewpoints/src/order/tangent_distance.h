#pragma once

#include <Eigen/Core>

namespace vantage {

/// The distance between two grids of an image, less what a small shift or zoom of the frame would explain
/// (Simard's tangent distance). On a plain object, such jitter would outweigh the turn.
float tangent_distance(const Eigen::VectorXf& a, const Eigen::VectorXf& b);

}  // namespace vantage
