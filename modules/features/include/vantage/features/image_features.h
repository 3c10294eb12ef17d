#pragma once

#include <Eigen/Core>
#include <complex>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "vantage/features/descriptors.h"

namespace vantage {

/// x + iy in picture units: the origin is the middle of the picture as displayed, its longer side is 1, and y points
/// down. That holds at whatever size the picture was read. Turning and zooming are one multiplication.
using Point = std::complex<float>;

struct Keypoint {
  Point at;
  Point direction = 1;  ///< Unit length.
  float log_size = 0;   ///< Of the diameter.
  bool still = false;   ///< Unlike views have it at the same place, so it does not turn with the object.
};

/// The upright part of a picture that the object sweeps.
struct Window {
  Point centre;
  Point size{1, 1};

  /// The longer side, which stands for the object's size.
  [[nodiscard]] float unit() const { return std::max(size.real(), size.imag()); }
  [[nodiscard]] bool contains(Point at) const {
    return 2 * std::abs((at - centre).real()) < size.real() && 2 * std::abs((at - centre).imag()) < size.imag();
  }
  /// A point as measured from the centre, in that unit.
  [[nodiscard]] Point local(Point at) const { return (at - centre) / unit(); }
};

/// The side of the grid of the edges, with four directions a cell, and colours, with three channels.
inline constexpr int kGridCells = 16;
inline constexpr int kEdgeValues = kGridCells * kGridCells * 4;
inline constexpr int kColourValues = kGridCells * kGridCells * 3;

/// The picture of fine detail is a square of this many pixels, within a plain margin that takes any shift.
inline constexpr int kDetailSide = 64;
inline constexpr int kDetailMargin = 12;
inline constexpr int kDetailStride = kDetailSide + 2 * kDetailMargin;

/// A window's pixels at working size: rows of blue, green and red. Copies share them.
struct Thumbnail {
  std::shared_ptr<const std::uint8_t> pixels;
  int width = 0;
  int height = 0;
};

/// When a frame of a video was taken.
struct ClipTime {
  int clip = 0;
  double seconds = 0;
};

/// All that the geometry knows of one photograph.
struct ImageFeatures {
  std::vector<Keypoint> keypoints;  ///< Strongest first.
  Descriptors descriptors;
  float pixel = 1.0F / 144;         ///< The side of a pixel of the copy that they were found in.
  std::vector<Point> background{};  ///< Where keypoints were dropped because they stand still.

  // These show the window, and stay as they are when keypoints are found again with more pixels.
  Window window{};
  Eigen::VectorXf edges{};             ///< Gradient directions on a coarse grid: the outline, which keypoints miss.
  Eigen::VectorXf colours{};           ///< The mean colours on that grid.
  std::vector<std::uint8_t> detail{};  ///< The picture without its shading, faint marks nearly as strong as bold ones.
  Thumbnail thumbnail{};               ///< Empty in a saved model.

  double stated_focal = 0;  ///< From its EXIF data, or 0.
  std::optional<ClipTime> time{};

  [[nodiscard]] int size() const { return descriptors.size(); }
  [[nodiscard]] Point centroid() const;
  /// One over the variance of a keypoint's position.
  [[nodiscard]] double precision(int keypoint) const;
  /// Interpolated in the thumbnail, from 0 to 255. Beyond the window it is as at the edge.
  [[nodiscard]] Eigen::Array3f colour_at(Point at) const;
};

/// Two colours are one if their hues are nearer than this.
inline constexpr float kSameHue = 0.05F;

/// About the angle between two colours, which shading and exposure do not change. Dark ones are never far apart.
float hue_distance(const Eigen::Array3f& one, const Eigen::Array3f& other);

}  // namespace vantage
