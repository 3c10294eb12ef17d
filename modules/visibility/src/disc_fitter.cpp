#include "disc_fitter.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace vantage {
namespace {

/// How many of the falling `levels` are above `height`. Branch-free, since the comparisons are unpredictable.
std::size_t levels_above(const std::vector<float>& levels, float height) {
  std::size_t first = 0;
  for (std::size_t size = levels.size(); size > 1; size -= size / 2) {
    first += levels[first + size / 2 - 1] > height ? size / 2 : 0;
  }
  return first + (levels[first] > height ? 1 : 0);
}

/// Lists the indices of the heights in [low, high] and returns their number.
int gather_between(const Eigen::ArrayXf& heights, float low, float high, std::vector<int>& indices) {
  int count = 0;
  for (int i = 0; i < heights.size(); ++i) {
    indices[count] = i;
    count += static_cast<int>(heights[i] >= low) & static_cast<int>(heights[i] <= high);
  }
  return count;
}

}  // namespace

DiscFitter::DiscFitter(std::span<const Viewpoint> viewpoints, double miss_price)
    : miss_price_(static_cast<float>(miss_price)),
      points_(viewpoints.size(), 3),
      worth_(Eigen::ArrayXf::Constant(points_.rows(), -miss_price_)),
      nearby_(viewpoints.size()),
      rim_(viewpoints.size() + 3, 4) {
  for (int i = 0; i < points_.rows(); ++i) {
    points_.row(i) = viewpoints[i].cast<float>().transpose();
  }
}

void DiscFitter::measure_heights(const Eigen::Vector3f& centre) {
  heights_ = points_.col(0) * centre.x() + points_.col(1) * centre.y() + points_.col(2) * centre.z();
}

Eigen::Vector3f DiscFitter::middle_of(std::span<const int> seen_by, const Disc& within) const {
  Eigen::Vector3f sum = 1e-3F * within.centre;
  for (const int view : seen_by) {
    const Eigen::Vector3f point = points_.row(view);
    if (point.dot(within.centre) > within.threshold) {
      sum += point;
    }
  }
  return sum.normalized();
}

/// Of a few sightings, the one with most others close by: a start that false detections do not drag away.
Eigen::Vector3f DiscFitter::densest_of(std::span<const int> seen_by) const {
  const float spread = 2 * static_cast<float>(seen_by.size()) / static_cast<float>(points_.rows());
  Eigen::Vector3f best = points_.row(seen_by[0]);
  float most = 0;
  for (std::size_t k = 0; k < seen_by.size(); k += 1 + seen_by.size() / 8) {
    const Eigen::Vector3f point = points_.row(seen_by[k]);
    float density = 0;
    for (const int view : seen_by) {
      density += 1 / (spread + 1 - points_.row(view).matrix().dot(point));
    }
    if (density > most) {
      most = density;
      best = point;
    }
  }
  return best;
}

DiscFitter::Disc DiscFitter::best_about(const Eigen::Vector3f& centre, std::span<const int> seen_by) {
  constexpr float kSameHeight = 1e-6F;
  measure_heights(centre);
  levels_.clear();
  for (const int view : seen_by) {
    levels_.push_back(heights_[view] - kSameHeight);
  }
  std::ranges::sort(levels_, std::greater());
  worth_above_.assign(levels_.size(), 0);
  for (const int view : std::span(nearby_).first(gather_between(heights_, levels_.back(), 2, nearby_))) {
    worth_above_[levels_above(levels_, heights_[view])] += worth_[view];
  }
  Disc best{centre, 2, 0};
  float gain = 0;
  for (std::size_t k = 0; k < levels_.size(); ++k) {
    gain += worth_above_[k];
    if (gain > best.gain) {
      best = {centre, levels_[k], gain};
    }
  }
  return best;
}

/// Gradient steps on the gain with a soft rim, which is sharpened step by step.
Eigen::Vector3f DiscFitter::push_rim(const Disc& start) {
  float radius = std::acos(std::clamp(start.threshold, -1.0F, 1.0F));
  const float spacing = 2 / std::sqrt(static_cast<float>(points_.rows()));
  float softness = 0.15F * std::sin(radius) + 0.3F * spacing;
  measure_heights(start.centre);
  const int count = gather_between(heights_, std::cos(std::min(radius + 4 * softness, 3.14F)),
                                   std::cos(std::max(radius - 4 * softness, 0.0F)), nearby_);
  const int padded = (count + 3) / 4 * 4;
  for (int k = 0; k < padded; ++k) {
    const int view = nearby_[std::min(k, count - 1)];
    rim_.row(k) << points_.row(view), k < count ? worth_[view] : 0;
  }
  Eigen::Vector3f centre = start.centre;
  for (int step = 0; step < 10; ++step, softness *= 0.8F) {
    const float sine = std::max(std::sin(radius), softness);
    const float cosine = std::cos(radius);
    Eigen::Array<float, 4, 5> sums = Eigen::Array<float, 4, 5>::Zero();
    for (int k = 0; k < padded; k += 4) {
      const auto lane = [&](int column) { return rim_.block<4, 1>(k, column); };
      const Eigen::Array4f depth =
          (lane(0) * centre.x() + lane(1) * centre.y() + lane(2) * centre.z() - cosine) * (1 / (sine * softness));
      const Eigen::Array4f force = lane(3) / (1 + depth.square()).square();
      for (int axis = 0; axis < 3; ++axis) {
        sums.col(axis) += force * lane(axis);
      }
      sums.col(3) += force;
      sums.col(4) += force.abs();
    }
    const float rate = softness / (sums.col(4).sum() + 1e-6F);
    const Eigen::Vector3f pull(sums.col(0).sum(), sums.col(1).sum(), sums.col(2).sum());
    centre = (centre + (pull - pull.dot(centre) * centre) * (2 * rate / sine)).normalized();
    radius += rate * sums.col(3).sum();
  }
  return centre;
}

HalfSpace DiscFitter::fit(std::span<const int> seen_by) {
  for (const int view : seen_by) {
    worth_[view] = 1;
  }
  const auto perfect = static_cast<float>(seen_by.size());
  Disc best = best_about(middle_of(seen_by, {points_.row(seen_by[0]), -2, 0}), seen_by);
  const auto consider = [&](const Eigen::Vector3f& centre) {
    const Disc disc = best_about(centre, seen_by);
    best = disc.gain > best.gain ? disc : best;
  };
  if (best.gain < perfect / 2) {
    consider(densest_of(seen_by));
  }
  if (best.gain < perfect) {
    consider(middle_of(seen_by, best));
  }
  if (best.gain > 0 && best.gain < perfect) {
    consider(push_rim(best));
  }
  for (const int view : seen_by) {
    worth_[view] = -miss_price_;
  }
  if (best.gain <= 0) {
    return HalfSpace::nowhere();
  }
  measure_heights(best.centre);
  float outside = -2;
  for (const float height : heights_) {
    outside = std::max(outside, height < best.threshold ? height : -2);
  }
  return outside == -2 ? HalfSpace::everywhere()
                       : HalfSpace{best.centre.cast<double>().normalized(), (best.threshold + outside) / 2.0};
}

}  // namespace vantage
