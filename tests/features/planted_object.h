#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "vantage/core/angles.h"
#include "vantage/core/random.h"
#include "vantage/features/image_features.h"

/// A made-up object and exact photographs of it. None of the library's geometry is used, so they can be its truth.
namespace vantage::planted {

inline constexpr float kPixel = 1.0F / 500;

inline Descriptor any_descriptor(Random& random) {
  Descriptor sift;
  std::ranges::generate(sift, [&] { return random.below(4) == 0 ? random.below(200) : 0; });
  return root_sift(sift);
}

inline Eigen::Vector3d any_direction(Random& random) {
  return Eigen::Vector3d{random.normal(), random.normal(), random.normal()}.normalized();
}

/// A camera whose x is right, y down and z forward.
struct Shot {
  Eigen::Matrix3d rotation;
  Eigen::Vector3d translation;
  double focal = 1;
  double radial = 0;

  [[nodiscard]] Eigen::Vector3d viewpoint() const { return -(rotation.transpose() * translation).normalized(); }
  [[nodiscard]] Point project(const Eigen::Vector3d& position) const {
    const Eigen::Vector3d local = rotation * position + translation;
    const std::complex<double> ray(local.x() / local.z(), local.y() / local.z());
    return Point(focal * (1 + radial * std::norm(ray)) * ray);
  }
};

/// Aimed at the origin, from where the object fills two thirds of the picture. In degrees, the roll clockwise.
inline Shot shot_from(double azimuth, double elevation = 0, double roll = 0, double focal = 2.5) {
  const std::complex<double> round = std::polar(1.0, to_radians(azimuth));
  const std::complex<double> up = std::polar(1.0, to_radians(elevation));
  const std::complex<double> turn = std::polar(1.0, to_radians(roll));
  const Eigen::Vector3d back(round.real() * up.real(), round.imag() * up.real(), up.imag());
  const Eigen::Vector3d right(-round.imag(), round.real(), 0);
  const Eigen::Vector3d down = right.cross(back);
  Shot shot{{}, {0, 0, 3.5 * focal}, focal};
  shot.rotation.row(0) = turn.real() * right - turn.imag() * down;
  shot.rotation.row(1) = turn.imag() * right + turn.real() * down;
  shot.rotation.row(2) = -back;
  return shot;
}

/// An even ring whose ids say nothing of the order: view i stands at place 7 i, so `views` must not divide by 7.
inline std::vector<Shot> shuffled_ring(int views, double elevation) {
  std::vector<Shot> shots;
  for (int view = 0; view < views; ++view) {
    shots.push_back(shot_from(360.0 * (7 * view % views) / views, elevation));
  }
  return shots;
}

struct Spot {
  Eigen::Vector3d position;
  Eigen::Vector3d facing;
  Eigen::Vector3d grain;  ///< Along the surface. Its keypoint points this way.
  Descriptor look{};
};

struct Photograph {
  ImageFeatures image;
  std::vector<int> spots;  ///< Per keypoint.
};

/// A lumpy ball of radius 1, with spots that each look different.
struct Object {
  std::vector<Spot> spots;
  double least_facing = 0.4;  ///< The cosine of the steepest angle from which a spot shows.
  double noise = 0;           ///< Of a keypoint's place, in pixels.
  double strays = 0;          ///< The share of the keypoints that are some 30 pixels off.
  bool fades = false;         ///< Whether a spot looks different from each side, as a real one does.
  std::array<double, 3> tint{1, 1, 1};

  explicit Object(int count, int seed = 3) {
    Random random(seed);
    for (int i = 0; i < count; ++i) {
      const Eigen::Vector3d way = any_direction(random);
      spots.push_back({way * random.uniform(0.85, 1.15), way, way.cross(any_direction(random)).normalized(),
                       any_descriptor(random)});
    }
  }

  /// Keypoints only. `exposure` seeds their errors.
  [[nodiscard]] Photograph photograph(const Shot& shot, int exposure = 0) const {
    Random random(4, exposure);
    Photograph taken;
    taken.image.pixel = kPixel;
    const Eigen::Vector3d towards = shot.viewpoint();
    const auto size = static_cast<float>(3 * kPixel * 3.5 * shot.focal / shot.translation.norm());
    for (int i = 0; i < std::ssize(spots); ++i) {
      const Spot& spot = spots[i];
      if (spot.facing.dot(towards) > least_facing) {
        const Point at = shot.project(spot.position);
        const Point along = shot.project(spot.position + 0.01 * spot.grain) - at;
        const double deviation = kPixel * (random.uniform() < strays ? 30 : noise);
        const std::complex<double> error{random.normal(), random.normal()};
        taken.image.keypoints.push_back({at + Point(deviation * error), along / std::abs(along), std::log(size)});
        taken.image.descriptors.push_back(fades ? look_from(towards, i) : spot.look);
        taken.spots.push_back(i);
      }
    }
    return taken;
  }

  /// Keypoints and pixels. The pixels show a smooth, mottled ball before a black background.
  [[nodiscard]] ImageFeatures painted(const Shot& shot, int exposure = 0) const {
    constexpr int kSide = kDetailSide;
    constexpr int kCell = kSide / kGridCells;
    ImageFeatures image = photograph(shot, exposure).image;
    const std::vector<double> levels = brightness(shot);
    const auto pixels = std::make_shared<std::array<std::uint8_t, 3 * kSide * kSide>>();
    image.thumbnail = {{pixels, pixels->data()}, kSide, kSide};
    image.detail.assign(kDetailStride * kDetailStride, 0);
    image.edges.setZero(kEdgeValues);
    image.colours.setZero(kColourValues);
    float* edges = image.edges.data();
    float* colours = image.colours.data();
    for (int at = 0; at < kSide * (kSide - 1) - 1; ++at) {
      const int x = at % kSide;
      const int y = at / kSide;
      const int cell = y / kCell * kGridCells + x / kCell;
      image.detail[(y + kDetailMargin) * kDetailStride + x + kDetailMargin] =
          static_cast<std::uint8_t>(255 * levels[at]);
      for (int channel = 0; channel < 3; ++channel) {
        (*pixels)[3 * at + channel] = static_cast<std::uint8_t>(255 * levels[at] * tint[channel]);
        colours[3 * cell + channel] += static_cast<float>(levels[at] * tint[channel] / (kCell * kCell));
      }
      for (int way = 0; const int step : {1, kSide + 1, kSide, kSide - 1}) {
        edges[4 * cell + way++] += static_cast<float>(std::abs(levels[at + step] - levels[at]));
      }
    }
    image.edges.normalize();
    return image;
  }

 private:
  /// It moves by about half the limit of a match in 15 degrees.
  [[nodiscard]] Descriptor look_from(const Eigen::Vector3d& towards, int spot) const {
    const double* way = towards.data();
    Descriptor sift = spots[spot].look;
    for (int k = 0; std::uint8_t & count : sift) {
      const double gain = std::exp(1.4 * (std::sin(4 * way[k % 3] + k * k + spot) - 1));
      count = static_cast<std::uint8_t>(std::min(255.0, gain * count * count / 10));
      ++k;
    }
    return root_sift(sift);
  }

  /// Rows of `kDetailSide` pixels, from 0 to 1.
  [[nodiscard]] std::vector<double> brightness(const Shot& shot) const {
    const Eigen::Vector3d first = shot.rotation * spots[0].facing;
    const Eigen::Vector3d second = shot.rotation * spots[1].facing;
    const Eigen::Vector3d third = shot.rotation * spots[2].facing;
    const double* centre = shot.translation.data();
    const double clearance = shot.translation.squaredNorm() - 1;
    std::vector<double> levels;
    for (int row = 0; row < kDetailSide; ++row) {
      for (int column = 0; column < kDetailSide; ++column) {
        const double x = ((column + 0.5) / kDetailSide - 0.5) / shot.focal;
        const double y = ((row + 0.5) / kDetailSide - 0.5) / shot.focal;
        const double length = x * x + y * y + 1;
        const double ahead = x * centre[0] + y * centre[1] + centre[2];
        const double chord = ahead * ahead - length * clearance;
        const double depth = (ahead - std::sqrt(std::max(0.0, chord))) / length;
        const auto wave = [&](const double* way, double waves) {
          return std::sin(waves * (way[0] * (depth * x - centre[0]) + way[1] * (depth * y - centre[1]) +
                                   way[2] * (depth - centre[2])));
        };
        // The rim darkens, as a lens would blur it, so that these few pixels do not alias.
        const double rim = std::clamp(3 * chord, 0.0, 1.0);
        levels.push_back(rim *
                         (0.5 + 0.15 * (wave(first.data(), 5) + wave(second.data(), 9) + wave(third.data(), 14))));
      }
    }
    return levels;
  }
};

inline std::vector<ImageFeatures> photographs(const Object& object, const std::vector<Shot>& shots) {
  std::vector<ImageFeatures> images;
  for (const Shot& shot : shots) {
    images.push_back(object.photograph(shot, static_cast<int>(images.size())).image);
  }
  return images;
}

inline std::vector<ImageFeatures> paintings(const Object& object, const std::vector<Shot>& shots) {
  std::vector<ImageFeatures> images;
  for (const Shot& shot : shots) {
    images.push_back(object.painted(shot, static_cast<int>(images.size())));
  }
  return images;
}

}  // namespace vantage::planted
