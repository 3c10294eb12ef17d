#include "frame.h"

#include <Eigen/Eigenvalues>

#include "rotations.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

struct Normal {
  Eigen::Vector3d direction = Eigen::Vector3d::Zero();
  double misfit = 0;  ///< The median length of the vectors along it.
};

/// The direction at right angles to most of the vectors, by reweighted least squares.
Normal common_normal(const std::vector<Eigen::Vector3d>& vectors) {
  constexpr int kRounds = 8;
  constexpr double kSlack = 0.15;  // The sine of the roll that a hand-held camera usually has.
  Normal normal;
  for (int round = 0; round < kRounds; ++round) {
    Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
    for (const Eigen::Vector3d& vector : vectors) {
      scatter += vector * vector.transpose() / (1 + std::pow(vector.dot(normal.direction) / kSlack, 2));
    }
    normal.direction = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>().computeDirect(scatter).eigenvectors().col(0);
  }
  std::vector<double> offsets =
      each_of(vectors, [&](const Eigen::Vector3d& vector) { return std::abs(vector.dot(normal.direction)); });
  normal.misfit = median(offsets);
  return normal;
}

std::vector<Eigen::Vector3d> rows_of(std::span<const Rotation> rotations, int row) {
  return each_of(rotations, [&](const Rotation& rotation) -> Eigen::Vector3d { return rotation.row(row); });
}

Eigen::Vector3d mean_row(std::span<const Rotation> rotations, int row) {
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  for (const Rotation& rotation : rotations) {
    sum += rotation.row(row);
  }
  return sum / static_cast<double>(rotations.size());
}

Eigen::Vector3d find_up(std::span<const Rotation> rotations) {
  // An edge was held level if its usual slope, as a sine, is under this. Upright pictures are the likelier, so they may
  // slope twice as much as sideways ones, and by this much more.
  constexpr double kLevel = 0.2;
  constexpr double kUprightFavour = 0.05;
  // Seen from straight above, the pictures' tops cancel out, and then the cameras' side is up.
  constexpr double kPullOfCameras = 0.1;
  const auto towards = [](const Normal& normal, const Eigen::Vector3d& side) -> Eigen::Vector3d {
    return normal.direction.dot(side) < 0 ? -normal.direction : normal.direction;
  };
  const Normal upright = common_normal(rows_of(rotations, 0));
  const Normal sideways = common_normal(rows_of(rotations, 1));
  const Eigen::Vector3d crowd = mean_row(rotations, 2);
  if (upright.misfit < std::min(kLevel, 2 * sideways.misfit + kUprightFavour)) {
    return towards(upright, mean_row(rotations, 1) + kPullOfCameras * crowd);
  }
  return sideways.misfit < kLevel || crowd.isZero() ? towards(sideways, crowd) : crowd.normalized();
}

}  // namespace

void stand_upright(std::span<Rotation> rotations) {
  const Eigen::Vector3d up = find_up(rotations);
  const Eigen::Matrix3d tilt = rotation_at(up, 0);
  const Eigen::Vector3d lowest =
      tilt * viewpoint_of(*std::ranges::min_element(
                 rotations, {}, [&](const Rotation& rotation) { return viewpoint_of(rotation).dot(up); }));
  const Eigen::Matrix3d change = tilt.transpose() * about_z(std::atan2(lowest.y(), lowest.x()) - 1e-9);
  for (Rotation& rotation : rotations) {
    rotation *= change;
  }
}

double thickness_of(std::span<const Rotation> rotations) {
  std::vector<Eigen::Vector3d> viewpoints = rows_of(rotations, 2);
  const Eigen::Vector3d mean = mean_row(rotations, 2);
  for (Eigen::Vector3d& viewpoint : viewpoints) {
    viewpoint -= mean;
  }
  return common_normal(viewpoints).misfit;
}

}  // namespace vantage
