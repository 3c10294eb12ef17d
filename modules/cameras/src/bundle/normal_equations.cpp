#include "normal_equations.h"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <utility>

namespace vantage {
namespace {

/// Cholesky's cubic cost passes that of conjugate gradients at about this many cameras.
constexpr int kMostDenseCameras = 80;
/// Conjugate gradients stop at this share of the first squared residual. The outer steps mend what is left.
constexpr double kResidualShare = 1e-5;
constexpr int kMostGradientSteps = 150;

auto part_of(auto& vector, Eigen::Index camera) {
  return vector.template segment<kPoseParameters>(kPoseParameters * camera);
}

}  // namespace

NormalEquations::NormalEquations(int cameras, int lens_parameters)
    : lens_rows(Eigen::MatrixXd::Zero(lens_parameters, kPoseParameters * cameras + lens_parameters)),
      descent(Eigen::VectorXd::Zero(lens_rows.cols())),
      cameras_(cameras),
      slots_(static_cast<size_t>(cameras) * (cameras + 1) / 2, -1) {
  // The diagonal comes first, so that block i belongs to camera i.
  for (int camera = 0; camera < cameras; ++camera) {
    block(camera, camera);
  }
}

void NormalEquations::add(const NormalEquations& other) {
  for (const PlacedBlock& placed : other.blocks_) {
    block(placed.row, placed.column) += placed.values;
  }
  lens_rows += other.lens_rows;
  descent += other.descent;
}

Eigen::VectorXd NormalEquations::solve(double damping) const {
  if (cameras_ > kMostDenseCameras) {
    return solve_iteratively(damping);
  }
  Eigen::MatrixXd hessian = dense(damping);
  return Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>(hessian).solve(descent);
}

Eigen::MatrixXd NormalEquations::dense(double damping) const {
  Eigen::MatrixXd hessian = Eigen::MatrixXd::Zero(descent.size(), descent.size());
  for (const auto& [row, column, values] : blocks_) {
    hessian.block<kPoseParameters, kPoseParameters>(Eigen::Index{kPoseParameters} * row,
                                                    Eigen::Index{kPoseParameters} * column) = values;
  }
  hessian.bottomRows(lens_rows.rows()) = lens_rows;
  hessian.diagonal().array() += damping;
  return hessian;
}

Eigen::VectorXd NormalEquations::times(const Eigen::VectorXd& step) const {
  const Eigen::Index lenses = lens_rows.rows();
  Eigen::VectorXd product(step.size());
  product << lens_rows.leftCols(step.size() - lenses).transpose() * step.tail(lenses), lens_rows * step;
  for (const auto& [row, column, values] : blocks_) {
    part_of(product, row) += values * part_of(step, column);
    if (row != column) {
      part_of(product, column) += values.transpose() * part_of(step, row);
    }
  }
  return product;
}

/// Conjugate gradients, preconditioned with the diagonal blocks (Agarwal et al., Bundle Adjustment in the Large).
Eigen::VectorXd NormalEquations::solve_iteratively(double damping) const {
  const Eigen::Index lenses = lens_rows.rows();
  std::vector<PoseBlock> inverses(cameras_);
  for (int camera = 0; camera < cameras_; ++camera) {
    inverses[camera] = (blocks_[camera].values + damping * PoseBlock::Identity()).inverse();
  }
  const Eigen::ArrayXd lens_diagonal = lens_rows.rightCols(lenses).diagonal().array() + damping;
  const auto precondition = [&](Eigen::VectorXd residual) {
    for (int camera = 0; camera < cameras_; ++camera) {
      part_of(residual, camera) = inverses[camera] * part_of(residual, camera);
    }
    residual.tail(lenses).array() /= lens_diagonal;
    return residual;
  };
  Eigen::VectorXd step = Eigen::VectorXd::Zero(descent.size());
  Eigen::VectorXd residual = descent;
  Eigen::VectorXd direction = precondition(residual);
  double size = residual.dot(direction);
  const double enough = kResidualShare * size;
  for (int round = 0; round < kMostGradientSteps && size > enough; ++round) {
    const Eigen::VectorXd bent = times(direction) + damping * direction;
    const double length = size / direction.dot(bent);
    step += length * direction;
    residual -= length * bent;
    const Eigen::VectorXd next = precondition(residual);
    const double before = std::exchange(size, residual.dot(next));
    direction = next + size / before * direction;
  }
  return step;
}

}  // namespace vantage
