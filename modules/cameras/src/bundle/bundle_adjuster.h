#pragma once

#include "../projector.h"
#include "priors.h"

namespace vantage {

/// Levenberg-Marquardt on a scene's posed cameras under a Cauchy loss. The points are eliminated by the Schur
/// complement and solved afresh after each step, which follows the curved valleys of a long lens far better than a
/// joint step.
class BundleAdjuster {
 public:
  /// Fits to `points` in place of the scene's own. They must outlive the adjuster.
  BundleAdjuster(const Reconstruction& scene, std::span<const ScenePoint> points, const AdjustOptions& options,
                 std::span<const TurnPrior> turns);

  void descend();
  [[nodiscard]] NormalEquations linearise() const;

  /// Its poses are those of the posed views, rising.
  [[nodiscard]] const BundleCameras& cameras() const { return fit_.cameras; }
  [[nodiscard]] const std::vector<Eigen::Vector3d>& positions() const { return fit_.positions; }

 private:
  /// Cameras with the points that fit them best.
  struct Trial {
    BundleCameras cameras;
    std::vector<Projector> projectors;
    std::vector<Eigen::Vector3d> positions;
    double cost = 0;
  };
  struct Couplings;

  /// The squared error in scales of the loss.
  [[nodiscard]] double misfit(const Measurement& seen, const Eigen::Vector2d& error) const {
    return seen.precision * error.squaredNorm() / (options_.loss_scale * options_.loss_scale);
  }
  double settle_point(const ScenePoint& point, const Trial& fit, Eigen::Vector3d& position) const;
  void settle(Trial& fit) const;
  void add_point(size_t index, Couplings& couplings, NormalEquations& equations) const;

  std::span<const ScenePoint> points_;
  AdjustOptions options_;
  std::vector<int> camera_of_;  ///< Per view, the index of its pose.
  std::vector<int> lens_of_;    ///< Per pose.
  std::vector<TurnPrior> turns_;
  Trial fit_;
};

}  // namespace vantage
