#include "averaging.h"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <array>

namespace vantage {
namespace {

constexpr int kAveragingSteps = 10;  ///< The loss takes three to narrow, and the rest settle the fit.
/// The scale of the robust loss, in standard deviations. It starts over twice as wide.
constexpr double kNarrowLoss = 3;
/// How far all the guessed angles may be off by one factor, as its logarithm.
constexpr double kStretchDeviation = 0.1;
/// An edge's standard deviations, measured on captures with known cameras. That of its angle is a share of the angle
/// plus radians; that of its axis is a share of the angle; that of its roll is radians. The second number of the last
/// two is for an edge of strength 1, and shrinks with the root of the strength.
constexpr std::array kAngleDeviation{0.3, 0.02};
constexpr std::array kAxisDeviation{0.03, 0.2};
constexpr std::array kRollDeviation{0.005, 0.05};

/// How far two rotations are from an edge, in standard deviations of its angle, its axis and its roll.
struct EdgeMisfit {
  Eigen::Vector3d error;
  Eigen::Matrix3d by_b;        ///< By a small rotation of the world for b; the negative for a.
  Eigen::Vector3d by_stretch;  ///< The deviations grow with the stretch, or a collapse would fit best.
  double trust = 1;

  [[nodiscard]] double agreement(double loss) const {
    return trust / std::pow(1 + error.squaredNorm() / (loss * loss), 2);
  }
};

EdgeMisfit misfit_of(const RelativeRotation& edge, const Averaged& fit) {
  const Eigen::Matrix3d a = edge.level_a * fit.rotations[edge.a];
  const Eigen::Matrix3d b = edge.level_b * fit.rotations[edge.b];
  const Eigen::Matrix3d between = b * a.transpose();
  const double angle = std::atan2(between(2, 1) - between(1, 2), between(1, 1) + between(2, 2));
  const Eigen::Matrix3d half = about_x(angle / 2);
  const Eigen::Matrix3d halfway = half * a;
  Eigen::Vector3d error = rotation_vector(half.transpose() * b * halfway.transpose());
  const double guess = edge.angle * fit.stretch;
  const bool mirrored = angle < 0;
  error.x() = mirrored ? angle + guess : angle - guess;
  const double noise = 1 / std::sqrt(edge.strength);
  const Eigen::Vector3d precision = Eigen::Vector3d(kAngleDeviation[0] * guess + kAngleDeviation[1] * fit.stretch,
                                                    guess * (kAxisDeviation[0] + kAxisDeviation[1] * noise),
                                                    kRollDeviation[0] + kRollDeviation[1] * noise)
                                        .cwiseInverse();
  return {precision.cwiseProduct(error), precision.asDiagonal() * halfway,
          -precision.cwiseProduct(Eigen::Vector3d(angle, error.y(), 0)), mirrored ? kMirroredTrust : 1};
}

/// The unknowns are a small rotation per moving view, and last the logarithm of the stretch.
Eigen::VectorXd averaging_step(const Averaged& fit, int moving, std::span<const RelativeRotation> edges, double loss) {
  const int last = 3 * moving;
  const int rows = 3 * static_cast<int>(edges.size());
  Eigen::SparseMatrix<double, Eigen::RowMajor> jacobian(rows + last + 1, last + 1);
  jacobian.reserve(7 * rows + last + 1);
  Eigen::VectorXd errors = Eigen::VectorXd::Zero(jacobian.rows());
  int row = 0;
  for (const RelativeRotation& edge : edges) {
    const EdgeMisfit misfit = misfit_of(edge, fit);
    const double root = std::sqrt(misfit.agreement(loss)) * std::sqrt(edge.weight() / edge.strength);
    for (int part = 0; part < 3; ++part, ++row) {
      jacobian.startVec(row);
      for (const int view : {std::min(edge.a, edge.b), std::max(edge.a, edge.b)}) {
        for (int k = 0; k < 3 && view < moving; ++k) {
          jacobian.insertBack(row, 3 * view + k) = (view == edge.b ? root : -root) * misfit.by_b(part, k);
        }
      }
      jacobian.insertBack(row, last) = root * misfit.by_stretch[part];
      errors[row] = -root * misfit.error[part];
    }
  }
  // A weak pull holds the frame still, and a stronger one keeps the stretch near 1.
  for (int unknown = 0; unknown <= last; ++unknown, ++row) {
    jacobian.startVec(row);
    jacobian.insertBack(row, unknown) = unknown < last ? 1 : 1 / kStretchDeviation;
  }
  jacobian.finalize();
  errors[row - 1] = -std::log(fit.stretch) / kStretchDeviation;
  Eigen::LeastSquaresConjugateGradient<decltype(jacobian)> solver(jacobian);
  // Each step need only go the right way.
  return solver.setTolerance(0.01).setMaxIterations(100).solve(errors);
}

}  // namespace

Averaged average_rotations(std::vector<Eigen::Matrix3d> start, int moving, std::span<const RelativeRotation> edges) {
  Averaged fit{std::move(start), 1, {}};
  for (int step = 0; step < kAveragingSteps; ++step) {
    const Eigen::VectorXd change =
        averaging_step(fit, moving, edges, kNarrowLoss * std::pow(1.35, std::max(0, 3 - step)));
    for (Eigen::Index view = 0; view < moving; ++view) {
      fit.rotations[view] *= rotation_by(change.segment<3>(3 * view));
    }
    fit.stretch *= std::exp(change[change.size() - 1]);
  }
  for (const RelativeRotation& edge : edges) {
    fit.agreements.push_back(misfit_of(edge, fit).agreement(2 * kNarrowLoss));
  }
  return fit;
}

}  // namespace vantage
