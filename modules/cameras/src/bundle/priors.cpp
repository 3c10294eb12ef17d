#include "priors.h"

#include "vantage/cameras/frame.h"

namespace vantage {
namespace {

/// The beliefs about a lens, as standard deviations. They decide only where the pictures cannot, as between two views.
constexpr double kUsualFocal = 1.2;
constexpr double kLogFocalDeviation = 0.5;
constexpr double kStatedLogFocalDeviation = 0.02;  ///< EXIF rounds to a millimetre, and focusing changes it too.
constexpr double kRadialDeviation = 0.03;
/// How far appearance misjudges one step, and all of them together, as a share.
constexpr double kGuessDeviation = 0.25;
/// Radians by which a camera tilts from one step to the next, on a tripod and in the hand.
constexpr double kTripodTilt = 0.002;
constexpr double kHandTilt = 0.01;

double weigh_lens(const Lens& lens, int index, int first, bool free_centre, NormalEquations* equations) {
  const bool stated = lens.stated_focal > 0;
  const Eigen::Array4d errors(std::log((stated ? lens.stated_focal : kUsualFocal) / lens.focal), -lens.radial, 0, 0);
  const double centre = free_centre ? 1 : 1e-9;
  const Eigen::Array4d precisions =
      Eigen::Array4d(stated ? kStatedLogFocalDeviation : kLogFocalDeviation, kRadialDeviation, centre, centre)
          .square()
          .inverse();
  if (equations != nullptr) {
    const int row = kLensParameters * index;
    equations->lens_rows.block<4, 4>(row, first + row).diagonal().array() += precisions;
    equations->descent.segment<4>(first + row).array() += precisions * errors;
  }
  return (precisions * errors.square()).sum();
}

double weigh_turn(const BundleCameras& cameras, const TurnPrior& turn, NormalEquations* equations) {
  const Eigen::Matrix3d& found = cameras.poses[turn.to].rotation;
  const Eigen::Matrix3d expected = carried_round(cameras.poses[turn.from], turn.step * (1 + cameras.stretch)).rotation;
  const double step_deviation = kGuessDeviation * turn.step;
  // The small turn of the world that takes the expected camera to the one found, in standard deviations.
  Eigen::Matrix3d whitening = Eigen::Vector3d(1 / kTripodTilt, 1 / kTripodTilt, 1 / step_deviation).asDiagonal();
  Eigen::Vector3d error = rotation_vector(found.transpose() * expected);
  if (!turn.steady) {
    const Eigen::Vector3d ahead = found.row(2);
    const Eigen::Vector3d level = ahead.cross(Eigen::Vector3d::UnitZ()).normalized();
    const Eigen::Vector3d upward = level.cross(ahead);
    whitening << level.transpose() / kHandTilt, upward.transpose() / (step_deviation * upward.z()), 0, 0, 0;
    error = expected.row(2).transpose().cross(ahead);
  }
  error = whitening * error;
  if (equations != nullptr) {
    // The error falls as these rise.
    const Eigen::Matrix3d by_to = whitening * found.transpose();
    const Eigen::Matrix3d by_from = -whitening * expected.transpose();
    const Eigen::Vector3d by_stretch = whitening.col(2) * turn.step;
    auto stretch_row = equations->lens_rows.row(equations->lens_rows.rows() - 1);
    for (const auto& [camera, jacobian] : {std::pair(turn.to, by_to), std::pair(turn.from, by_from)}) {
      equations->block(camera, camera).topLeftCorner<3, 3>() += jacobian.transpose() * jacobian;
      equations->descent.segment<3>(kPoseParameters * camera) += jacobian.transpose() * error;
      stretch_row.segment<3>(kPoseParameters * camera) += by_stretch.transpose() * jacobian;
    }
    equations->block(std::max(turn.from, turn.to), std::min(turn.from, turn.to)).topLeftCorner<3, 3>() +=
        (turn.to > turn.from ? by_to : by_from).transpose() * (turn.to > turn.from ? by_from : by_to);
    stretch_row[stretch_row.size() - 1] += by_stretch.squaredNorm();
    equations->descent[stretch_row.size() - 1] += by_stretch.dot(error);
  }
  return error.squaredNorm();
}

}  // namespace

double weigh_priors(const BundleCameras& cameras, std::span<const TurnPrior> turns, bool free_centre,
                    NormalEquations* equations) {
  constexpr double kStretchPrecision = 1 / (kGuessDeviation * kGuessDeviation);
  double cost = kStretchPrecision * cameras.stretch * cameras.stretch;
  if (equations != nullptr) {
    equations->lens_rows.bottomRightCorner<1, 1>().array() += kStretchPrecision;
    equations->descent.tail<1>().array() -= kStretchPrecision * cameras.stretch;
  }
  for (int index = 0; index < std::ssize(cameras.lenses); ++index) {
    cost += weigh_lens(cameras.lenses[index], index, kPoseParameters * static_cast<int>(cameras.poses.size()),
                       free_centre, equations);
  }
  for (const TurnPrior& turn : turns) {
    cost += weigh_turn(cameras, turn, equations);
  }
  return cost;
}

}  // namespace vantage
