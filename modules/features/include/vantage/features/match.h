#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vantage/features/image_features.h"

namespace vantage {

/// Keypoints farther apart than this, by descriptor and pose together, do not match.
inline constexpr float kMatchLimit = 0.65F;
/// Fewer matches than this can fit an epipolar geometry by chance.
inline constexpr int kLeastMatches = 12;
/// Pictures of different objects never reach this similarity.
inline constexpr float kSureSimilarity = 0.1F;
/// A measurement fits if it is within this many standard deviations, which is about two pixels.
inline constexpr double kInlierDeviations = 4;

struct Match {
  std::uint16_t a = 0;
  std::uint16_t b = 0;
  float distance = 0;

  /// 1 for equal keypoints, falling to 0 at the limit.
  [[nodiscard]] float quality() const { return 1 - distance / kMatchLimit; }
};

/// What is assumed of the camera. The more that is, the fainter the keypoints that can be matched. By default it moves,
/// but is aimed at an object that fills little of its view, so one picture is nearly a rolled and zoomed copy of the
/// next.
struct CameraMotion {
  /// It stood still before a turntable, so a surface point keeps its size and direction and moves mainly along `drift`.
  bool fixed = false;
  Point drift = 1;    ///< 1 for an upright turntable, i for one on its side.
  bool free = false;  ///< Nothing is assumed, and so a match is evidence by itself.
};

inline constexpr CameraMotion kFreeCamera{.free = true};

/// Mutual nearest keypoints. Where the camera's motion says what pose to expect, that counts beside the descriptor.
/// Where it does not, a match must move with its neighbours. A moving camera's must also fit one epipolar geometry.
std::vector<Match> match_views(const ImageFeatures& a, const ImageFeatures& b, const CameraMotion& camera_motion);

/// Where each keypoint of picture b may have its match in picture a: at the points (x, y) of `rays` for which its row
/// of `lines` times (x, y, 1) lies between -1 and 1.
struct EpipolarGuide {
  Eigen::ArrayX2f rays;
  Eigen::ArrayX3f lines;
};

/// As for a free camera, but each keypoint has far fewer rivals, so fainter likenesses stand out.
std::vector<Match> match_along_lines(const ImageFeatures& a, const ImageFeatures& b, const EpipolarGuide& guide);

/// The summed quality of the matches as a share of the keypoints: 1 for equal pictures, near 0 for unrelated ones.
float similarity(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches);

/// The angle in radians between two views that their similarity suggests.
double angle_from_similarity(double likeness);

/// The roll, zoom and shift that carry one picture onto another.
struct Alignment {
  Point spin = 1;
  Point shift = 0;

  [[nodiscard]] Point operator()(Point at) const { return spin * at + shift; }
};

/// The alignment from a to b that most of the matches agree with.
Alignment fit_alignment(const ImageFeatures& a, const ImageFeatures& b, std::vector<Match> matches);

/// How far three matches in four move beyond what roll, zoom and shift explain, in standard deviations.
/// Infinite if the pictures are not surely of one object.
float parallax(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches);

}  // namespace vantage
