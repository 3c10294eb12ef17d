#include "two_views.h"

#include <Eigen/SVD>
#include <opengv/relative_pose/CentralRelativeAdapter.hpp>
#include <opengv/relative_pose/methods.hpp>

#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/ransac.h"
#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

double epipolar_score(std::span<const RayPair> pairs, const Eigen::Matrix3d& epipolar) {
  double score = 0;
  for (const RayPair& pair : pairs) {
    score += fitness(pair.misfit(epipolar));
  }
  return score;
}

/// Of the four poses of an essential matrix, the one with the sample in front of both cameras.
std::optional<CameraPose> pose_in_front(const Eigen::Matrix3d& essential, std::span<const RayPair> pairs,
                                        std::span<const int> sample) {
  const Eigen::JacobiSVD<Eigen::Matrix3d> svd(essential, Eigen::ComputeFullU | Eigen::ComputeFullV);
  for (int choice = 0; choice < 4; ++choice) {
    const Eigen::AngleAxisd quarter(choice < 2 ? kPi / 2 : -kPi / 2, Eigen::Vector3d::UnitZ());
    CameraPose pose{svd.matrixU() * quarter * svd.matrixV().transpose(), svd.matrixU().col(2) * (choice % 2 * 2 - 1)};
    pose.rotation *= pose.rotation.determinant();
    if (std::ranges::all_of(sample, [&](int i) {
          const Eigen::Vector3d a = pose.rotation * pairs[i].a;
          const Eigen::Vector3d normal = a.cross(pairs[i].b);
          return pairs[i].b.cross(pose.translation).dot(normal) > 0 && a.cross(pose.translation).dot(normal) > 0;
        })) {
      return pose;
    }
  }
  return std::nullopt;
}

}  // namespace

RayPair ray_pair(const Measurement& a, const Lens& lens_a, const Measurement& b, const Lens& lens_b) {
  return {lens_a.ray(a.at), lens_b.ray(b.at), 2 * lens_a.focal * lens_b.focal / (1 / a.precision + 1 / b.precision)};
}

std::vector<RayPair> ray_pairs(const ViewGraph& graph, const Reconstruction& scene, ViewPair pair) {
  return each_of(graph.matches(pair.a, pair.b), [&](const Match& match) {
    return ray_pair(measurement_of(graph.image(pair.a), pair.a, match.a), scene.lens(pair.a),
                    measurement_of(graph.image(pair.b), pair.b, match.b), scene.lens(pair.b));
  });
}

Eigen::Matrix3d essential_between(const CameraPose& a, const CameraPose& b) {
  const Eigen::Matrix3d rotation = b.rotation * a.rotation.transpose();
  return rotation.colwise().cross(b.translation - rotation * a.translation);
}

std::vector<CameraPose> fit_relative_poses(std::span<const RayPair> pairs) {
  opengv::bearingVectors_t rays_a;
  opengv::bearingVectors_t rays_b;
  for (const RayPair& pair : pairs) {
    rays_a.push_back(pair.a.normalized());
    rays_b.push_back(pair.b.normalized());
  }
  const opengv::relative_pose::CentralRelativeAdapter adapter(rays_b, rays_a);
  std::vector<std::pair<double, CameraPose>> found;
  ransac(static_cast<int>(pairs.size()), 5, 40, [&](std::span<const int> sample) {
    for (const Eigen::Matrix3cd& root :
         opengv::relative_pose::fivept_stewenius(adapter, std::vector(sample.begin(), sample.end()))) {
      if (!root.allFinite() || root.imag().norm() > 1e-6 * root.real().norm()) {
        continue;
      }
      if (const std::optional<CameraPose> pose = pose_in_front(root.real(), pairs, sample)) {
        found.emplace_back(epipolar_score(pairs, essential_between({}, *pose)), *pose);
      }
    }
    return 0.0;  // The second solution is wanted too, so all the draws are made.
  });
  constexpr double kOtherSolution = to_radians(6);
  std::vector<CameraPose> poses;
  while (!found.empty() && poses.size() < 2) {
    poses.push_back(std::ranges::max_element(found, {}, &std::pair<double, CameraPose>::first)->second);
    std::erase_if(found, [&](const auto& other) {
      return (other.second.rotation * poses.back().rotation.transpose()).trace() > 1 + 2 * std::cos(kOtherSolution);
    });
  }
  return poses;
}

}  // namespace vantage
