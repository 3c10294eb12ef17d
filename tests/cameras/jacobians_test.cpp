#include <gtest/gtest.h>

#include <functional>

#include "bundle/priors.h"
#include "planted_cameras.h"
#include "projector.h"

namespace vantage {
namespace {

using PoseStep = Eigen::Matrix<double, kPoseParameters, 1>;
constexpr double kNudge = 1e-6;

/// `error_after(i, step)` is the error once parameter i has moved by `step`. The error falls as the image rises.
void expect_derivatives(const Eigen::MatrixXd& jacobian,
                        const std::function<Eigen::Vector2d(int, double)>& error_after) {
  for (int i = 0; i < jacobian.cols(); ++i) {
    const Eigen::Vector2d slope = (error_after(i, -kNudge) - error_after(i, kNudge)) / (2 * kNudge);
    EXPECT_NEAR(jacobian(0, i), slope.x(), 1e-7) << "parameter " << i;
    EXPECT_NEAR(jacobian(1, i), slope.y(), 1e-7) << "parameter " << i;
  }
}

PoseStep any_step(Random& random, double most) {
  return PoseStep::NullaryExpr([&] { return random.uniform(-most, most); });
}

Lens nudged(Lens lens, int parameter, double step) {
  const Eigen::Vector4d steps = step * Eigen::Vector4d::Unit(parameter);
  lens.focal *= std::exp(steps[0]);
  lens.radial += steps[1];
  lens.centre += steps.tail<2>();
  return lens;
}

TEST(Jacobians, OfAPerspectiveCameraAgreeWithFiniteDifferences) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const CameraPose pose = moved({Eigen::Matrix3d::Identity(), {0, 0, 4}}, any_step(random, 0.8));
    const Lens lens{random.uniform(0.5, 3), random.uniform(-0.3, 0.3), 0, any_step(random, 0.2).head<2>()};
    const Eigen::Vector3d point = any_step(random, 0.8).head<3>();
    const auto error = [](const CameraPose& from, const Lens& through, const Eigen::Vector3d& at) -> Eigen::Vector2d {
      return -through.project(from(at));
    };
    const Projector projector(pose, lens);
    const auto image = projector.project(point, {0, 0});
    EXPECT_LT((image.error - error(pose, lens, point)).norm(), 1e-12);
    EXPECT_LT((lens.ray(-image.error) - pose(point) / pose(point).z()).norm(), 1e-9);
    expect_derivatives(projector.by_point(image),
                       [&](int i, double step) { return error(pose, lens, point + step * Eigen::Vector3d::Unit(i)); });
    expect_derivatives(Projector::by_camera(image),
                       [&](int i, double step) { return error(moved(pose, step * PoseStep::Unit(i)), lens, point); });
    expect_derivatives(projector.by_lens(image),
                       [&](int i, double step) { return error(pose, nudged(lens, i, step), point); });
  }
}

/// The priors are linearised for small errors, so their slopes are right to about the size of those.
TEST(Jacobians, OfThePriorsAgreeWithFiniteDifferences) {
  constexpr int kPoseUnknowns = 3 * kPoseParameters;
  for (const bool steady : {true, false}) {
    Random random(2);
    BundleCameras cameras{{}, {{1.7, 0.02}}, 0.01};
    for (const double azimuth : {20, 0, 35}) {
      const planted::Shot shot = planted::shot_from(azimuth, 25, 10);
      cameras.poses.push_back(moved({shot.rotation, shot.translation}, any_step(random, 0.002)));
    }
    const std::vector<TurnPrior> turns{{1, 0, to_radians(20), steady}, {0, 2, to_radians(15), steady}};
    NormalEquations equations(3, kLensParameters + 1);
    weigh_priors(cameras, turns, true, &equations);
    const auto cost_after = [&](int i, double step) {
      BundleCameras after = cameras;
      if (i < kPoseUnknowns) {
        after.poses[i / kPoseParameters] =
            moved(after.poses[i / kPoseParameters], step * PoseStep::Unit(i % kPoseParameters));
      } else if (i < kPoseUnknowns + kLensParameters) {
        after.lenses[0] = nudged(after.lenses[0], i - kPoseUnknowns, step);
      } else {
        after.stretch += step;
      }
      return weigh_priors(after, turns, true, nullptr);
    };
    const double scale = equations.descent.head(kPoseUnknowns).cwiseAbs().maxCoeff();
    for (int i = 0; i < equations.descent.size(); ++i) {
      const double descent = (cost_after(i, -kNudge) - cost_after(i, kNudge)) / (4 * kNudge);
      EXPECT_NEAR(equations.descent[i], descent, 0.01 * (i < kPoseUnknowns ? scale : 1 + std::abs(descent)))
          << "parameter " << i << ", steady " << steady;
    }
  }
}

}  // namespace
}  // namespace vantage
