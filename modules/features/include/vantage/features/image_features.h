#pragma once

#include <Eigen/Core>
#include <complex>
#include <optional>
#include <vector>

#include "vantage/features/descriptors.h"

namespace vantage {

/// x + iy in the crop: the origin is the middle of the region that the object sweeps, whose longer side is 1, and y
/// points down. Turning and zooming are then one multiplication.
using Point = std::complex<float>;

struct Keypoint {
  Point at;
  Point direction = 1;  ///< Unit length.
  float log_size = 0;   ///< Of the diameter in crop units.
};

/// The side of the grid of the edges, with four directions a cell, and colours, with three channels.
inline constexpr int kGridCells = 16;
inline constexpr int kEdgeValues = kGridCells * kGridCells * 4;
inline constexpr int kColourValues = kGridCells * kGridCells * 3;

/// The picture of fine detail is a square of this many pixels, within a plain margin that takes any shift.
inline constexpr int kDetailSide = 64;
inline constexpr int kDetailMargin = 12;
inline constexpr int kDetailStride = kDetailSide + 2 * kDetailMargin;

/// All that the geometry knows of one photograph.
struct ImageFeatures {
  std::vector<Keypoint> keypoints;  ///< Strongest first.
  Descriptors descriptors;
  Eigen::VectorXf edges;             ///< Gradient directions on a coarse grid: the outline, which keypoints miss.
  Eigen::VectorXf colours;           ///< A thumbnail.
  std::vector<std::uint8_t> detail;  ///< The picture without its shading, faint marks nearly as strong as bold ones.
  float aspect = 1;                  ///< The crop's width over its height.
  std::optional<int> frame;          ///< If it is from a video, a number that rises by one from each frame to the next.

  [[nodiscard]] int size() const { return descriptors.size(); }
  [[nodiscard]] Point centroid() const {
    Point sum;
    for (const Keypoint& keypoint : keypoints) {
      sum += keypoint.at;
    }
    return sum / static_cast<float>(size());
  }
};

}  // namespace vantage
