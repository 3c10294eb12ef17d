#include "solvers.h"

#include <Eigen/Cholesky>
#include <Eigen/SVD>
#include <opengv/absolute_pose/CentralAbsoluteAdapter.hpp>
#include <opengv/absolute_pose/methods.hpp>
#include <opengv/relative_pose/CentralRelativeAdapter.hpp>
#include <opengv/relative_pose/methods.hpp>

#include "../projectors.h"
#include "vantage/core/angles.h"
#include "vantage/core/random.h"

namespace vantage {
namespace {

constexpr double kInlierMisfit = kInlierDeviations * kInlierDeviations;
/// RANSAC goes on until it would have missed a clean sample this seldom, within these numbers of draws.
constexpr double kMissedSample = 0.005;
constexpr int kLeastDraws = 12;
constexpr int kMostFundamentalDraws = 150;
constexpr int kEssentialDraws = 40;
constexpr int kMostResectionDraws = 300;
/// So many of the matches are enough to tell a good draw from a bad one.
constexpr size_t kResectionJury = 100;
/// Two relative poses are different solutions if their rotations are this far apart.
constexpr double kOtherSolution = to_radians(6);
/// A view gets a focal length of its own if it differs by this logarithm and raises the score by this factor.
constexpr double kLeastZoom = 0.05;
constexpr double kZoomGain = 1.2;
constexpr std::array kZoomGuesses{1.0, 0.55, 1.8};
/// The mean score of a match under the right camera is seldom higher, so there is no zoom to look for above it.
constexpr double kUsualFitness = 0.85;
/// A pose needs this many known points, and this share of those that were matched.
constexpr int kLeastInliers = 10;
constexpr double kLeastInlierShare = 0.3;

std::vector<int> draw(Random& random, int count, size_t from) {
  std::vector<int> sample;
  while (std::ssize(sample) < count) {
    if (const int index = random.below(static_cast<int>(from)); std::ranges::find(sample, index) == sample.end()) {
      sample.push_back(index);
    }
  }
  return sample;
}

bool drawn_enough(int draws, double inlier_share, int sample_size) {
  return draws >= kLeastDraws && std::pow(1 - std::pow(inlier_share, sample_size), draws) < kMissedSample;
}

/// MSAC's score of one misfit: 1 if exact, falling to 0 at the inlier limit.
double fitness(double misfit) { return misfit < kInlierMisfit ? 1 - misfit / kInlierMisfit : 0; }

double epipolar_score(std::span<const RayPair> pairs, const Eigen::Matrix3d& epipolar) {
  double score = 0;
  for (const RayPair& pair : pairs) {
    score += fitness(pair.misfit(epipolar));
  }
  return score;
}

/// Least squares by inverse iteration. The rank is left free, which costs a filter of matches next to nothing.
Eigen::Matrix3d eight_point(std::span<const RayPair> pairs, std::span<const int> chosen) {
  using Vector9d = Eigen::Matrix<double, 9, 1>;
  // Hartley's normalisation; picture units are centred already.
  const Eigen::DiagonalMatrix<double, 3> scale(5, 5, 1);
  Eigen::Matrix<double, 9, 9> moments = 1e-12 * Eigen::Matrix<double, 9, 9>::Identity();
  for (const int i : chosen) {
    const Eigen::Matrix3d outer = (scale * pairs[i].b) * (scale * pairs[i].a).transpose();
    const Eigen::Map<const Vector9d> row(outer.data());
    moments += row.lazyProduct(row.transpose());
  }
  const Eigen::LLT<Eigen::Matrix<double, 9, 9>> factors(moments);
  Vector9d solution = Vector9d::LinSpaced(1, 2);
  for (int round = 0; round < 3; ++round) {
    solution = factors.solve(solution).normalized();
  }
  return scale * Eigen::Map<const Eigen::Matrix3d>(solution.data()) * scale;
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

Resection scored(std::span<const PointMatch> matches, const CameraPose& pose, const Lens& lens) {
  Resection result{pose, lens};
  for (const auto& [position, seen] : matches) {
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
    const PerspectiveProjector projector(pose, lens);
    Eigen::Matrix<double, 7, 7> curvature = Eigen::Matrix<double, 7, 7>::Identity();
    Vector7d descent = Vector7d::Zero();
    for (const auto& [position, seen] : matches) {
      const auto image = projector.project(position, seen.at);
      const double misfit = seen.precision * image.error.squaredNorm() / (scale * scale * kInlierMisfit);
      Eigen::Matrix<double, 2, 7> jacobian;
      jacobian << PerspectiveProjector::by_camera(image), (zoom ? 1.0 : 0.0) * projector.by_lens(image).col(0);
      const Eigen::Matrix<double, 7, 2> weighted =
          seen.precision / ((1 + misfit) * (1 + misfit)) * jacobian.transpose();
      curvature += weighted.lazyProduct(jacobian);
      descent += weighted * image.error;
    }
    const Vector7d step = curvature.llt().solve(descent);
    pose = moved(pose, step.head<6>());
    lens.focal *= std::exp(step[6]);
  }
  const Resection end = scored(matches, pose, lens);
  return end.score > start.score ? end : start;
}

}  // namespace

RayPair ray_pair(const Measurement& a, const Lens& lens_a, const Measurement& b, const Lens& lens_b) {
  return {lens_a.ray(a.at), lens_b.ray(b.at), 2 * lens_a.focal * lens_b.focal / (1 / a.precision + 1 / b.precision)};
}

Eigen::Matrix3d essential_between(const CameraPose& a, const CameraPose& b) {
  const Eigen::Matrix3d rotation = b.rotation * a.rotation.transpose();
  return rotation.colwise().cross(b.translation - rotation * a.translation);
}

Eigen::Matrix3d fit_fundamental(std::span<const RayPair> pairs) {
  Random random(1);
  Eigen::Matrix3d best = Eigen::Matrix3d::Zero();
  double most = 0;
  const auto count = static_cast<double>(pairs.size());
  for (int draws = 0; draws < kMostFundamentalDraws && !drawn_enough(draws, most / count, 8); ++draws) {
    Eigen::Matrix3d trial = eight_point(pairs, draw(random, 8, pairs.size()));
    // Each new best is refitted to its inliers for as long as that helps (LO-RANSAC).
    while (true) {
      const double score = epipolar_score(pairs, trial);
      if (score <= most) {
        break;
      }
      most = score;
      best = trial;
      std::vector<int> inliers;
      for (int i = 0; i < std::ssize(pairs); ++i) {
        if (pairs[i].misfit(best) < kInlierMisfit) {
          inliers.push_back(i);
        }
      }
      trial = eight_point(pairs, inliers);
    }
  }
  return best;
}

std::vector<CameraPose> fit_relative_poses(std::span<const RayPair> pairs) {
  opengv::bearingVectors_t rays_a;
  opengv::bearingVectors_t rays_b;
  for (const RayPair& pair : pairs) {
    rays_a.push_back(pair.a.normalized());
    rays_b.push_back(pair.b.normalized());
  }
  const opengv::relative_pose::CentralRelativeAdapter adapter(rays_b, rays_a);
  Random random(1);
  std::vector<std::pair<double, CameraPose>> found;
  for (int draws = 0; draws < kEssentialDraws; ++draws) {
    const std::vector<int> sample = draw(random, 5, pairs.size());
    for (const Eigen::Matrix3cd& root : opengv::relative_pose::fivept_stewenius(adapter, sample)) {
      if (!root.allFinite() || root.imag().norm() > 1e-6 * root.real().norm()) {
        continue;
      }
      if (const std::optional<CameraPose> pose = pose_in_front(root.real(), pairs, sample)) {
        found.emplace_back(epipolar_score(pairs, essential_between({}, *pose)), *pose);
      }
    }
  }
  std::vector<CameraPose> poses;
  while (!found.empty() && poses.size() < 2) {
    poses.push_back(std::ranges::max_element(found, {}, &std::pair<double, CameraPose>::first)->second);
    std::erase_if(found, [&](const auto& other) {
      return (other.second.rotation * poses.back().rotation.transpose()).trace() > 1 + 2 * std::cos(kOtherSolution);
    });
  }
  return poses;
}

Resection resect(std::span<const PointMatch> matches, const Lens& lens) {
  Resection best{{}, lens};
  if (matches.size() < 4) {
    return best;
  }
  opengv::bearingVectors_t rays;
  opengv::points_t positions;
  std::vector<PointMatch> jury(std::min(matches.size(), kResectionJury));
  for (size_t i = 0; i < jury.size(); ++i) {
    jury[i] = matches[i * matches.size() / jury.size()];
  }
  for (const auto& [position, seen] : jury) {
    rays.push_back(lens.ray(seen.at).normalized());
    positions.push_back(position);
  }
  const opengv::absolute_pose::CentralAbsoluteAdapter adapter(rays, positions);
  Random random(1);
  const auto count = static_cast<double>(jury.size());
  for (int draws = 0; draws < kMostResectionDraws && !drawn_enough(draws, best.score / count, 3); ++draws) {
    // OpenGV gives the camera's axes and centre in the world.
    for (const auto& frame : opengv::absolute_pose::p3p_kneip(adapter, draw(random, 3, jury.size()))) {
      const Eigen::Matrix3d rotation = frame.leftCols<3>().transpose();
      const Resection trial = scored(jury, {rotation, -rotation * frame.col(3)}, lens);
      if (trial.score > best.score && rotation.isUnitary(1e-6)) {
        best = trial;
      }
    }
  }
  return polished(matches, scored(matches, best.pose, lens), false);
}

std::optional<Resection> resect_zoomed(std::span<const PointMatch> matches, const Resection& fixed) {
  const double needed = kZoomGain * fixed.score + kLeastInliers;
  if (needed > kUsualFitness * static_cast<double>(matches.size())) {
    return std::nullopt;
  }
  Resection best = fixed;
  for (const double factor : kZoomGuesses) {
    const Resection start = factor == 1 ? fixed : resect(matches, {factor * fixed.lens.focal, fixed.lens.radial});
    if (const Resection zoomed = polished(matches, polished(matches, start, true), true); zoomed.score > best.score) {
      best = zoomed;
    }
  }
  const bool differs = std::abs(std::log(best.lens.focal / fixed.lens.focal)) > kLeastZoom;
  return differs && best.score > needed ? std::optional(best) : std::nullopt;
}

bool Resection::holds(size_t matches) const {
  return inliers >= kLeastInliers && inliers >= kLeastInlierShare * static_cast<double>(matches);
}

}  // namespace vantage
