#include "vantage/features/match.h"

#include <algorithm>
#include <cmath>

#include "nearest.h"
#include "vantage/core/angles.h"
#include "vantage/core/vectorize.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

/// Two matches agree if each predicts the other's place to this share of their distance, and they turn and zoom alike
/// to this share. That leaves room for the slant of a step of about 40 degrees.
constexpr float kPlaceTolerance = 0.4F;
constexpr float kSpinTolerance = 0.5F;
/// A match's neighbourhood, as a share of the keypoints' own spread, and how many in it must agree.
constexpr float kNeighbourhood = 0.5F;
constexpr int kLeastAgreeing = 3;

float squared_spread(const ImageFeatures& image) {
  float squares = 0;
  for (const Keypoint& keypoint : image.keypoints) {
    squares += std::norm(keypoint.at);
  }
  return squares / static_cast<float>(image.size()) - std::norm(image.centroid());
}

/// The matches as rows of x and y in a, x and y in b, and the complex turn and zoom between the two keypoints.
using MatchFrames = Eigen::Array<float, Eigen::Dynamic, 6>;

VANTAGE_VECTORIZE int agreeing_with(const float* frames, int count, int match, float squared_reach) {
  const auto value = [&](int field, int i) { return frames[field * count + i]; };
  const float spin_x = value(4, match);
  const float spin_y = value(5, match);
  const float squared_zoom = spin_x * spin_x + spin_y * spin_y;
  int agreeing = 0;
  for (int i = 0; i < count; ++i) {
    const float x = value(0, i) - value(0, match);
    const float y = value(1, i) - value(1, match);
    const float miss_x = value(2, i) - value(2, match) - (spin_x * x - spin_y * y);
    const float miss_y = value(3, i) - value(3, match) - (spin_y * x + spin_x * y);
    const float twist_x = value(4, i) - spin_x;
    const float twist_y = value(5, i) - spin_y;
    const float apart = x * x + y * y;
    agreeing +=
        static_cast<int>(apart < squared_reach) &
        static_cast<int>(miss_x * miss_x + miss_y * miss_y < kPlaceTolerance * kPlaceTolerance * squared_zoom * apart) &
        static_cast<int>(twist_x * twist_x + twist_y * twist_y < kSpinTolerance * kSpinTolerance * squared_zoom);
  }
  return agreeing;
}

std::vector<Match> locally_consistent(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) {
  const int count = static_cast<int>(matches.size());
  MatchFrames frames(count, 6);
  for (int i = 0; i < count; ++i) {
    const Keypoint& from = a.keypoints[matches[i].a];
    const Keypoint& to = b.keypoints[matches[i].b];
    const Point spin = to.direction * std::conj(from.direction) * std::exp(to.log_size - from.log_size);
    frames.row(i) << from.at.real(), from.at.imag(), to.at.real(), to.at.imag(), spin.real(), spin.imag();
  }
  const float squared_reach = kNeighbourhood * kNeighbourhood * squared_spread(a);
  std::vector<Match> kept;
  for (int i = 0; i < count; ++i) {
    // SIFT reports a spot with two directions twice in a row, and it must count once.
    const bool twin = !kept.empty() && (a.keypoints[kept.back().a].at == a.keypoints[matches[i].a].at);
    if (!twin && agreeing_with(frames.data(), count, i, squared_reach) >= kLeastAgreeing) {
      kept.push_back(matches[i]);
    }
  }
  return kept;
}

/// The index of the first keypoint at the same spot, so that a spot with two directions joins one track.
std::uint16_t first_twin(const ImageFeatures& image, std::uint16_t keypoint) {
  while (keypoint > 0 && image.keypoints[keypoint - 1].at == image.keypoints[keypoint].at) {
    --keypoint;
  }
  return keypoint;
}

std::vector<Match> checked_matches(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> nearest) {
  std::vector<Match> matches = locally_consistent(a, b, nearest);
  for (Match& match : matches) {
    match = {first_twin(a, match.a), first_twin(b, match.b), match.distance};
  }
  return fit_epipolar(a, b, matches).inliers;
}

}  // namespace

std::vector<Match> match_views(const ImageFeatures& a, const ImageFeatures& b, const CameraMotion& camera_motion) {
  if (camera_motion.fixed) {
    return mutual_nearest(a, b, camera_motion, Alignment());
  }
  std::vector<Match> matches = mutual_nearest(a, b, camera_motion);
  if (matches.empty()) {
    return matches;
  }
  if (!camera_motion.free) {
    return fit_epipolar(a, b, mutual_nearest(a, b, camera_motion, fit_alignment(a, b, matches))).inliers;
  }
  return checked_matches(a, b, matches);
}

std::vector<Match> match_along_lines(const ImageFeatures& a, const ImageFeatures& b, const EpipolarGuide& guide) {
  return checked_matches(a, b, mutual_nearest(a, b, kFreeCamera, {}, &guide));
}

float similarity(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) {
  float total = 0;
  for (const Match& match : matches) {
    total += match.quality();
  }
  return total / std::sqrt(static_cast<float>((a.size() + 1) * (b.size() + 1)));
}

double angle_from_similarity(double likeness) {
  constexpr double kFadeAngle = to_radians(8.8);  // A surface loses its matches by a factor e over this angle.
  return -kFadeAngle * std::log(std::clamp(likeness, 1e-3, 0.99));
}

}  // namespace vantage
