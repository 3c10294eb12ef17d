#include "wrong_detections.h"

#include "vantage/core/angles.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// The odds that a detection is wrong are these within its feature's arc or disc. Outside they grow by a factor e with
/// each such angle, up to a limit: a flat top is truly seen from all round.
constexpr double kOddsWithin = 0.05;
constexpr double kOddsAngle = to_radians(10);
constexpr double kMostOdds = 50;
/// A true sighting's error has Student's distribution with these degrees of freedom.
constexpr double kFreedom = 8;
/// Wrong detections lie anywhere, but most often within this share of the window: patterns repeat side by side.
constexpr double kWrongSpread = 0.1;

/// The logarithm of how much likelier a place is for a wrong detection than for a true one.
double evidence_against(const Surprise& surprise, double scatter, double distance, double unit) {
  const double variance = scatter * scatter;
  const double spread = kWrongSpread * unit;
  const double if_wrong = std::log(spread) - 3 * std::log(std::hypot(distance, spread));
  const double if_true =
      -std::log(surprise.area * variance) - (kFreedom / 2 + 1) * std::log1p(surprise.misfit / variance / kFreedom);
  return if_wrong - if_true;
}

}  // namespace

std::vector<double> weigh_detections(const PlacedPicture& picture, std::span<const HalfSpace> regions,
                                     const FeaturePoints& points) {
  const int count = static_cast<int>(picture.detected.size());
  const auto point_of = [&](int keypoint) {
    const int feature = picture.detected[keypoint];
    return feature >= 0 && points[feature] && points.can_check(picture.evidence) ? &*points[feature] : nullptr;
  };
  std::vector<std::optional<Surprise>> surprises(count);
  std::vector<double> misfits;
  for (int keypoint = 0; keypoint < count; ++keypoint) {
    if (const FeaturePoint* point = point_of(keypoint)) {
      const auto own = std::ranges::lower_bound(point->agreeing, picture.model_view, {}, &Measurement::view);
      const bool included =
          own != point->agreeing.end() && own->view == picture.model_view && own->keypoint == keypoint;
      surprises[keypoint] =
          surprise_of(*point, picture.pose, picture.lens, measurement_of(picture.image, 0, keypoint), included);
      misfits.push_back(surprises[keypoint].value_or(Surprise()).misfit);
    }
  }
  // A camera that is known less well than the others moves all its detections, which is no fault of theirs.
  const double scatter = std::max(points.scatter(), std::sqrt(median(misfits)));

  std::vector<double> probabilities(count);
  for (int keypoint = 0; keypoint < count; ++keypoint) {
    if (const int feature = picture.detected[keypoint]; feature >= 0) {
      const HalfSpace& region = regions[feature];
      // A feature that no arc explains says nothing of where it is visible.
      const double outside = region.threshold < 1 ? std::max(0.0, -region.depth(picture.viewpoint)) : 0;
      double log_odds = std::min(std::log(kOddsWithin) + outside / kOddsAngle, std::log(kMostOdds));
      if (const FeaturePoint* point = point_of(keypoint)) {
        const Eigen::Vector2d expected = picture.lens.project(picture.pose(point->position));
        const double distance = std::abs(picture.image.keypoints[keypoint].at - Point(expected.x(), expected.y()));
        const std::optional<Surprise>& surprise = surprises[keypoint];
        log_odds += surprise ? evidence_against(*surprise, scatter, distance, picture.image.window.unit()) : HUGE_VAL;
      }
      probabilities[keypoint] = logistic(log_odds);
    }
  }
  return probabilities;
}

}  // namespace vantage
