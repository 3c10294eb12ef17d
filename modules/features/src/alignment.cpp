#include <algorithm>
#include <cmath>

#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/features/match.h"

namespace vantage {
namespace {

/// How well a match agrees with an alignment, from 0 to its quality. Parallax alone moves points this far.
float agreement(const Keypoint& from, const Keypoint& to, const Match& match, const Alignment& alignment, Point roll,
                float unit) {
  constexpr float kReach = 0.15F;
  constexpr float kSwing = 0.7F;
  const float misfit = std::norm(alignment(from.at) - to.at) / (kReach * kReach * unit * unit) +
                       std::norm(roll * from.direction - to.direction) / (kSwing * kSwing);
  return match.quality() * std::max(0.0F, 1 - misfit);
}

/// One round of reweighted least squares; also gives the summed agreement before the round.
std::pair<Alignment, float> refit(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches,
                                  const Alignment& start) {
  // A keypoint's own direction and size count as a second point this far from it.
  const float lever = 0.02F * a.window.unit();
  const Point roll = start.spin / std::abs(start.spin);
  float total = 0;
  float spread = 0;
  Point sum_a;
  Point sum_b;
  Point cross;
  for (const Match& match : matches) {
    const Keypoint& from = a.keypoints[match.a];
    const Keypoint& to = b.keypoints[match.b];
    const float weight = agreement(from, to, match, start, roll, b.window.unit());
    total += weight;
    sum_a += weight * from.at;
    sum_b += weight * to.at;
    spread += weight * (std::norm(from.at) + lever * lever);
    cross += weight * (to.at * std::conj(from.at) + lever * lever * std::exp(to.log_size - from.log_size) *
                                                        to.direction * std::conj(from.direction));
  }
  if (total <= 0) {
    return {start, 0};
  }
  const Point spin = (cross - sum_b * std::conj(sum_a) / total) / (spread - std::norm(sum_a) / total);
  return {{spin, (sum_b - spin * sum_a) / total}, total};
}

}  // namespace

Alignment fit_alignment(const ImageFeatures& a, const ImageFeatures& b, std::vector<Match> matches) {
  // Each of this many of the best matches proposes the alignment of its two keypoints.
  constexpr size_t kTrials = 16;
  std::ranges::stable_sort(matches, {}, &Match::distance);
  Alignment best;
  float most = 0;
  for (const Match& match : std::span(matches).first(std::min(matches.size(), kTrials))) {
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

float parallax(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) {
  if (similarity(a, b, matches) < kSureSimilarity) {
    return HUGE_VALF;
  }
  const Alignment alignment = fit_alignment(a, b, {matches.begin(), matches.end()});
  const std::vector<float> motions = each_of(matches, [&](const Match& match) {
    return std::abs(alignment(a.keypoints[match.a].at) - b.keypoints[match.b].at) *
           static_cast<float>(
               std::sqrt(std::min(a.precision(match.a) / std::norm(alignment.spin), b.precision(match.b))));
  });
  return quantile(motions, 0.75);
}

}  // namespace vantage
