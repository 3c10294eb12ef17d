#include "vantage/cameras/resection.h"

#include <Eigen/Cholesky>
#include <opengv/absolute_pose/CentralAbsoluteAdapter.hpp>
#include <opengv/absolute_pose/methods.hpp>

#include "../projector.h"
#include "vantage/core/ransac.h"
#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

/// A pose needs this many known points, and this share of those that were matched.
constexpr int kLeastInliers = 10;
constexpr double kLeastInlierShare = 0.3;
/// A view gets a focal length of its own if that raises the score by this factor.
constexpr double kZoomGain = 1.2;

Resection scored(std::span<const PointMatch> matches, const CameraPose& pose, const Lens& lens) {
  Resection result{pose, lens};
  for (const auto& [position, seen, point] : matches) {
    const Eigen::Vector3d local = pose(position);
    const double fit = local.z() > 0 ? fitness(seen.precision * (lens.project(local) - seen.at).squaredNorm()) : 0;
    result.score += fit;
    result.inliers += fit > 0 ? 1 : 0;
  }
  return result;
}

/// Gauss-Newton under a redescending loss that narrows, so that matches which the rough pose just misses can join.
Resection polished(std::span<const PointMatch> matches, const Resection& start, bool zoom) {
  using Vector7d = Eigen::Matrix<double, 7, 1>;
  CameraPose pose = start.pose;
  Lens lens = start.lens;
  for (const double scale : {3.0, 3.0, 2.0, 1.0, 1.0, 1.0}) {
    const Projector projector(pose, lens);
    Eigen::Matrix<double, 7, 7> hessian = Eigen::Matrix<double, 7, 7>::Identity();
    Vector7d descent = Vector7d::Zero();
    for (const auto& [position, seen, point] : matches) {
      const auto image = projector.project(position, seen.at);
      const double misfit = seen.precision * image.error.squaredNorm() / std::pow(scale * kInlierDeviations, 2);
      Eigen::Matrix<double, 2, 7> jacobian;
      jacobian << Projector::by_camera(image), (zoom ? 1.0 : 0.0) * projector.by_lens(image).col(0);
      const Eigen::Matrix<double, 7, 2> weighted =
          seen.precision / ((1 + misfit) * (1 + misfit)) * jacobian.transpose();
      hessian += weighted.lazyProduct(jacobian);
      descent += weighted * image.error;
    }
    const Vector7d step = hessian.llt().solve(descent);
    pose = moved(pose, step.head<6>());
    lens.focal *= std::exp(step[6]);
  }
  const Resection end = scored(matches, pose, lens);
  return end.score > start.score ? end : start;
}

Resection resect_through(std::span<const PointMatch> matches, const Lens& lens) {
  // So many of the matches are enough to tell a good draw from a bad one.
  const std::vector<PointMatch> jury = even_sample(matches, 100);
  opengv::bearingVectors_t rays;
  opengv::points_t positions;
  for (const PointMatch& match : jury) {
    rays.push_back(lens.ray(match.seen.at).normalized());
    positions.push_back(match.position);
  }
  const opengv::absolute_pose::CentralAbsoluteAdapter adapter(rays, positions);
  Resection best{{}, lens};
  ransac(static_cast<int>(jury.size()), 3, 300, [&](std::span<const int> sample) {
    // OpenGV gives the camera's axes and centre in the world.
    for (const auto& frame : opengv::absolute_pose::p3p_kneip(adapter, sample[0], sample[1], sample[2])) {
      const Eigen::Matrix3d rotation = frame.leftCols<3>().transpose();
      const Resection trial = scored(jury, {rotation, -rotation * frame.col(3)}, lens);
      if (trial.score > best.score && rotation.isUnitary(1e-6)) {
        best = trial;
      }
    }
    return best.score / static_cast<double>(jury.size());
  });
  return polished(matches, scored(matches, best.pose, lens), false);
}

}  // namespace

std::vector<PointMatch> point_matches(const Reconstruction& scene, std::span<const std::vector<int>> point_of,
                                      std::span<const PartnerMatches> partners, const ImageFeatures& picture,
                                      int view) {
  std::vector<PointMatch> found;
  std::vector<bool> taken(picture.size());
  for (const auto& [partner, matches] : partners) {
    for (const Match& match : matches) {
      if (const int point = point_of[partner][match.a]; point >= 0 && !taken[match.b]) {
        taken[match.b] = true;
        found.push_back({scene.points[point].position, measurement_of(picture, view, match.b), point});
      }
    }
  }
  return found;
}

std::optional<Resection> resect(std::span<const PointMatch> matches, const Lens& lens, bool may_zoom) {
  if (std::ssize(matches) < kLeastInliers) {
    return std::nullopt;
  }
  const auto count = static_cast<double>(matches.size());
  const Resection fixed = resect_through(matches, lens);
  Resection best = fixed;
  // Even under the right camera a match seldom scores over 0.85, so there may be no room for a zoom to gain.
  if (const double needed = kZoomGain * fixed.score + kLeastInliers; may_zoom && needed < 0.85 * count) {
    for (const double factor : {1.0, 0.55, 1.8}) {
      const Resection start =
          factor == 1 ? fixed : resect_through(matches, {factor * lens.focal, lens.radial, 0, lens.centre});
      Resection zoomed = polished(matches, polished(matches, start, true), true);
      zoomed.lens.stated_focal = 0;
      if (zoomed.score > std::max(best.score, needed)) {
        best = zoomed;
      }
    }
  }
  return best.inliers >= std::max<double>(kLeastInliers, kLeastInlierShare * count) ? std::optional(best)
                                                                                    : std::nullopt;
}

}  // namespace vantage
