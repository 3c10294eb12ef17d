#include "feature_points.h"

#include <Eigen/LU>

#include "vantage/cameras/frame.h"
#include "vantage/core/parallel.h"
#include "vantage/core/ransac.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/errors/rigid_tracks.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

/// A measurement's error near a position, in standard deviations: `error` plus `slope` times the move from there.
struct LinearError {
  Eigen::Matrix<double, 2, 3> slope;
  Eigen::Vector2d error;
};

LinearError linear_error(const CameraPose& pose, const Lens& lens, const Measurement& seen,
                         const Eigen::Vector3d& position) {
  const Eigen::Vector3d local = pose(position);
  const double root = std::sqrt(seen.precision);
  return {
      root * lens.focal / local.z() * (pose.rotation.topRows<2>() - local.head<2>() / local.z() * pose.rotation.row(2)),
      root * (lens.project(local) - seen.at)};
}

FeaturePoint point_through(const Reconstruction& scene, std::vector<Measurement> agreeing,
                           const Eigen::Vector3d& position) {
  // Rays that are nearly parallel leave the depth open, but only within about the radius of the object, which is 1.
  FeaturePoint point{position, Eigen::Matrix3d::Identity(), Eigen::Vector3d::Zero(), std::move(agreeing)};
  for (const Measurement& seen : point.agreeing) {
    const auto [slope, error] = linear_error(scene.pose(seen.view), scene.lens(seen.view), seen, position);
    point.information += slope.transpose() * slope;
    point.gradient += slope.transpose() * error;
  }
  return point;
}

/// RANSAC on pairs of rays, unless all the detections agree.
std::optional<FeaturePoint> consensus_point(const Reconstruction& scene, std::span<const Measurement> detections,
                                            double scatter) {
  const auto fit_of = [&](const Eigen::Vector3d& position, const Measurement& seen) {
    return fitness(scene.misfit(position, seen) / (scatter * scatter));
  };
  std::vector<Measurement> agreeing;
  double most = 0;
  const auto attempt = [&](std::span<const Measurement> sample) {
    if (const std::optional<Eigen::Vector3d> position = triangulate(scene, sample)) {
      double score = 0;
      for (const Measurement& seen : detections) {
        score += fit_of(*position, seen);
      }
      if (score > most) {
        most = score;
        agreeing = those_of(detections, [&](const Measurement& seen) { return fit_of(*position, seen) > 0; });
      }
    }
    return static_cast<double>(agreeing.size()) / static_cast<double>(detections.size());
  };
  if (detections.size() > 1 && attempt(detections) < 1) {
    ransac(static_cast<int>(detections.size()), 2, 60,
           [&](std::span<const int> two) { return attempt(pick(detections, two)); });
    // Two rays place a point less well than all that agree with them.
    attempt(std::vector(agreeing));
  }
  const auto position = agreeing.size() > 1 ? triangulate(scene, agreeing) : std::nullopt;
  return position ? std::optional(point_through(scene, std::move(agreeing), *position)) : std::nullopt;
}

/// From three neighbouring views of each feature, between which its track has had no time to drift.
double scatter_of(const Reconstruction& scene, std::span<const std::vector<Measurement>> detections) {
  std::vector<double> misfits;
  for (std::vector<Measurement> seen : even_sample(detections, 500)) {
    if (seen.size() > 2) {
      const Eigen::Vector3d first = viewpoint_of(scene.pose(seen.front().view));
      std::ranges::partial_sort(seen, seen.begin() + 3, std::greater(),
                                [&](const Measurement& one) { return viewpoint_of(scene.pose(one.view)).dot(first); });
      if (const auto position = triangulate(scene, std::span(seen).first(3))) {
        // The point takes up three of the six errors.
        misfits.push_back(2 * scene.misfit(*position, seen.front()));
      }
    }
  }
  return std::sqrt(std::max(1.0, median(misfits)));
}

std::vector<std::vector<Measurement>> measurements_of(std::span<const Track> tracks,
                                                      std::span<const ImageFeatures> images,
                                                      const std::function<bool(int)>& takes_part) {
  return each_of(tracks, [&](const Track& track) {
    return each_of(those_of(track, [&](const TrackElement& one) { return takes_part(one.view); }),
                   [&](const TrackElement& one) { return measurement_of(images[one.view], one.view, one.keypoint); });
  });
}

}  // namespace

std::vector<Track> rigid_pieces(const Reconstruction& scene, std::span<const ImageFeatures> images,
                                std::span<const Track> tracks) {
  auto detections = measurements_of(tracks, images, [&](int view) { return scene.poses[view].has_value(); });
  const double scatter = scatter_of(scene, detections);
  const auto found = parallel_map(static_cast<int>(tracks.size()), [&](int i) {
    std::vector<Track> pieces;
    while (const std::optional<FeaturePoint> point = consensus_point(scene, detections[i], scatter)) {
      pieces.push_back(each_of(point->agreeing, [](const Measurement& seen) {
        return TrackElement{seen.view, seen.keypoint};
      }));
      std::erase_if(detections[i], [&](const Measurement& seen) {
        return std::ranges::binary_search(point->agreeing, seen.view, {}, &Measurement::view);
      });
    }
    return pieces;
  });
  const auto joined = std::views::join(found);
  std::vector<Track> pieces(joined.begin(), joined.end());
  std::ranges::stable_sort(pieces, std::greater(), &Track::size);
  return pieces;
}

std::vector<Track> tracks_of(const Solution& solution) {
  std::vector<Track> tracks(solution.words.vocabulary.size());
  for (const int view : solution.scene.posed()) {
    for (int keypoint = 0; const int word : solution.words.detected[view]) {
      if (word >= 0) {
        tracks[word].push_back({view, keypoint});
      }
      ++keypoint;
    }
  }
  return tracks;
}

FeaturePoints::FeaturePoints(const Solution& solution, std::span<const ImageFeatures> images,
                             std::span<const Track> tracks)
    : measured_(std::ranges::any_of(solution.order, [&](int view) { return solution.scene.evidence[view].fitted; })),
      points_(tracks.size()) {
  if (!solution.words.vocabulary.words_are_points()) {
    return;
  }
  const Reconstruction& scene = solution.scene;
  const auto detections = measurements_of(tracks, images, [&](int view) { return can_check(scene.evidence[view]); });
  scatter_ = scatter_of(scene, detections);
  points_ = parallel_map(static_cast<int>(tracks.size()),
                         [&](int feature) { return consensus_point(scene, detections[feature], scatter_); });
}

std::optional<Surprise> surprise_of(const FeaturePoint& point, const CameraPose& pose, const Lens& lens,
                                    const Measurement& seen, bool included) {
  if (pose(point.position).z() <= 0) {
    return std::nullopt;
  }
  const auto [slope, error] = linear_error(pose, lens, seen, point.position);
  const double own = included ? 1 : 0;
  const Eigen::Matrix3d covariance = (point.information - own * slope.transpose() * slope).inverse();
  const Eigen::Vector2d miss = error - slope * covariance * (point.gradient - own * slope.transpose() * error);
  const Eigen::Matrix2d spread = Eigen::Matrix2d::Identity() + slope * covariance * slope.transpose();
  return Surprise{miss.dot(spread.inverse() * miss), std::sqrt(spread.determinant()) / seen.precision};
}

}  // namespace vantage
