#include "vantage/features/match.h"

#include <algorithm>

#include "nearest.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

/// A surface loses its matches by a factor e over this angle.
constexpr double kFadeAngle = to_radians(8.8);
constexpr int kAlignmentTrials = 16;

/// How well a match agrees with an alignment, from 0 to its quality. Parallax alone moves points this far.
float agreement(const Keypoint& from, const Keypoint& to, const Match& match, const Alignment& alignment, Point roll) {
  constexpr float kReach = 0.15F;
  constexpr float kSwing = 0.7F;
  const float misfit = std::norm(alignment(from.at) - to.at) / (kReach * kReach) +
                       std::norm(roll * from.direction - to.direction) / (kSwing * kSwing);
  return match.quality() * std::max(0.0F, 1 - misfit);
}

/// One round of reweighted least squares; also gives the summed agreement before the round.
std::pair<Alignment, float> refit(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches,
                                  const Alignment& start) {
  // A keypoint's own direction and size count as a second point this far from it.
  constexpr float kLever = 0.02F;
  const Point roll = start.spin / std::abs(start.spin);
  float total = 0;
  float spread = 0;
  Point sum_a;
  Point sum_b;
  Point cross;
  for (const Match& match : matches) {
    const Keypoint& from = a.keypoints[match.a];
    const Keypoint& to = b.keypoints[match.b];
    const float weight = agreement(from, to, match, start, roll);
    total += weight;
    sum_a += weight * from.at;
    sum_b += weight * to.at;
    spread += weight * (std::norm(from.at) + kLever * kLever);
    cross += weight * (to.at * std::conj(from.at) + kLever * kLever * to.direction * std::conj(from.direction));
  }
  if (total <= 0) {
    return {start, 0};
  }
  const Point spin = (cross - sum_b * std::conj(sum_a) / total) / (spread - std::norm(sum_a) / total);
  return {{spin, (sum_b - spin * sum_a) / total}, total};
}

}  // namespace

Alignment fit_alignment(const ImageFeatures& a, const ImageFeatures& b, std::vector<Match> matches) {
  // Each of the best matches proposes the alignment of its two keypoints.
  std::ranges::stable_sort(matches, {}, &Match::distance);
  Alignment best;
  float most = 0;
  for (const Match& match : std::span(matches).first(std::min<size_t>(matches.size(), kAlignmentTrials))) {
    const Keypoint& from = a.keypoints[match.a];
    const Keypoint& to = b.keypoints[match.b];
    const Point spin = std::exp(to.log_size - from.log_size) * to.direction * std::conj(from.direction);
    const auto [alignment, support] = refit(a, b, matches, {spin, to.at - spin * from.at});
    if (support > most) {
      most = support;
      best = alignment;
    }
  }
  return refit(a, b, matches, refit(a, b, matches, best).first).first;
}

std::vector<Match> match_views(const ImageFeatures& a, const ImageFeatures& b, const CameraMotion& camera_motion) {
  const DotProducts products(a.descriptors, b.descriptors);
  if (camera_motion.fixed) {
    return mutual_nearest(
        a, b, products, {},
        {.drift = camera_motion.drift, .along = 0.7F, .across = 3, .log_size = 0.1F, .direction = 0.25F});
  }
  const Alignment alignment = fit_alignment(a, b, mutual_nearest(a, b, products, {}, {}));
  const PosePrices prices{.along = 1.5F, .across = 1.5F, .log_size = 0.2F, .direction = 0.25F};
  return fit_epipolar(a, b, mutual_nearest(a, b, products, alignment, prices)).inliers;
}

Point mean_motion(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) {
  Point sum;
  for (const Match& match : matches) {
    sum += b.keypoints[match.b].at - a.keypoints[match.a].at;
  }
  return sum / static_cast<float>(std::max<size_t>(1, matches.size()));
}

float similarity(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) {
  float total = 0;
  for (const Match& match : matches) {
    total += match.quality();
  }
  return total / std::sqrt(static_cast<float>((a.size() + 1) * (b.size() + 1)));
}

double angle_from_similarity(double likeness) { return -kFadeAngle * std::log(std::clamp(likeness, 1e-3, 0.99)); }

float parallax(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) {
  if (similarity(a, b, matches) < kSureSimilarity) {
    return HUGE_VALF;
  }
  const Alignment alignment = fit_alignment(a, b, {matches.begin(), matches.end()});
  std::vector<float> motions = each_of(matches, [&](const Match& match) {
    return std::abs(alignment(a.keypoints[match.a].at) - b.keypoints[match.b].at);
  });
  return quantile(motions, 0.75) / std::max(1.0F, std::abs(alignment.spin));
}

}  // namespace vantage
