#pragma once

#include <Eigen/Core>
#include <complex>
#include <vector>

#include "vantage/matching/descriptors.h"

namespace vantage {

/// x + iy on the stage: the origin is the middle of the region that the object sweeps, whose longer side is 1, and y
/// points down. Turning and zooming are then one multiplication.
using Point = std::complex<float>;

struct Keypoint {
  Point at;
  Point direction = 1;  ///< Unit length.
  float log_size = 0;   ///< Of the diameter in stage units.
};

/// The side of the grid of a sketch's edges, with four directions a cell, and colours, with three channels.
inline constexpr int kSketchCells = 16;
inline constexpr int kEdgeValues = kSketchCells * kSketchCells * 4;
inline constexpr int kColourValues = kSketchCells * kSketchCells * 3;

/// All that the geometry knows of one photograph.
struct Sketch {
  std::vector<Keypoint> keypoints;  ///< Strongest first.
  Descriptors descriptors;
  Eigen::VectorXf edges;    ///< Gradient directions on a coarse grid: the outline, which keypoints miss.
  Eigen::VectorXf colours;  ///< A thumbnail.

  [[nodiscard]] int size() const { return descriptors.size(); }
};

}  // namespace vantage
