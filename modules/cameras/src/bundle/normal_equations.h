#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "vantage/cameras/reconstruction.h"

namespace vantage {

inline constexpr int kPoseParameters = 6;
using PoseBlock = Eigen::Matrix<double, kPoseParameters, kPoseParameters>;

/// The normal equations of a bundle with its points eliminated. The unknowns are six per camera, followed by those of
/// the lenses and any other that cameras share. Only the lower triangle is filled, and only for cameras that have
/// something in common.
class NormalEquations {
 public:
  NormalEquations(int cameras, int lens_parameters);

  /// The Hessian between two cameras, with `row` >= `column`. The reference lasts until the next call.
  PoseBlock& block(int row, int column) {
    int& slot = slots_[static_cast<size_t>(row) * (row + 1) / 2 + column];
    if (slot < 0) {
      slot = static_cast<int>(blocks_.size());
      blocks_.push_back({row, column, PoseBlock::Zero()});
    }
    return blocks_[slot].values;
  }

  void add(const NormalEquations& other);
  /// The step, with `damping` added to the diagonal.
  [[nodiscard]] Eigen::VectorXd solve(double damping) const;

  /// The lower triangle of the Hessian as a whole, likewise.
  [[nodiscard]] Eigen::MatrixXd dense(double damping) const;

  Eigen::MatrixXd lens_rows;  ///< The Hessian between each lens parameter and every unknown.
  Eigen::VectorXd descent;

 private:
  struct PlacedBlock {
    int row = 0;
    int column = 0;
    PoseBlock values;
  };

  [[nodiscard]] Eigen::VectorXd solve_iteratively(double damping) const;
  [[nodiscard]] Eigen::VectorXd times(const Eigen::VectorXd& step) const;

  int cameras_;
  std::vector<int> slots_;
  std::vector<PlacedBlock> blocks_;
};

}  // namespace vantage
