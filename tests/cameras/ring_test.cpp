#include "vantage/cameras/ring.h"

#include <gtest/gtest.h>

#include "planted_cameras.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Uneven steps that add up to a turn over 24 views.
double step_degrees(int place) { return 15 + 5 * std::sin(kTurn * 5 * place / 24); }

/// Fits the first `views` of that ring from guesses that are all 15 degrees.
RingFit fit_planted_ring(int views, double elevation, bool fixed) {
  Random hand(1);
  std::vector<planted::Shot> shots;
  for (double azimuth = 0; std::ssize(shots) < views; azimuth += step_degrees(static_cast<int>(shots.size()) - 1)) {
    planted::Shot& shot = shots.emplace_back(planted::shot_from(azimuth, elevation, fixed ? 0 : hand.uniform(-15, 15)));
    shot.translation += (fixed ? 0 : 0.2) * planted::any_direction(hand);
  }
  planted::Object object(400);
  object.noise = 0.2;
  const std::vector<ImageFeatures> images = planted::photographs(object, shots);
  const Chain chain{all_indices(views), std::vector(views == 24 ? views : views - 1, to_radians(15))};
  ViewGraph graph = ViewGraph(images, chain.views).constrained(chain.views, {.fixed = fixed});
  graph.add(pairs_along(chain.views, 1, chain.closed()));
  return fit_ring(graph, chain, cameras_along(graph, chain));
}

void expect_ring(const RingFit& fit, double elevation) {
  for (int place = 0; place < std::ssize(fit.steps); ++place) {
    EXPECT_NEAR(to_degrees(fit.steps[place]), step_degrees(place), 0.5) << place;
    EXPECT_NEAR(to_degrees(std::asin(-fit.scene.pose(place).rotation(2, 2))), elevation, 2) << place;
    EXPECT_GT(fit.supports[place], 30);
  }
}

TEST(Ring, ATurntablesStepsAreMeasuredFromAboveAndBelow) {
  for (const double elevation : {0, 30, -20}) {
    SCOPED_TRACE(elevation);
    const RingFit fit = fit_planted_ring(24, elevation, true);
    ASSERT_EQ(fit.steps.size(), 24);
    expect_ring(fit, elevation);
    const std::optional<CameraPose> camera = turntable_camera(fit.scene, 1);
    ASSERT_TRUE(camera);
    EXPECT_LT(planted::degrees_between(camera->rotation, planted::shot_from(0, elevation).rotation), 1);
  }
}

TEST(Ring, AnOpenArcKeepsItsTrueLength) {
  const RingFit fit = fit_planted_ring(10, 25, true);
  ASSERT_EQ(fit.steps.size(), 9);
  expect_ring(fit, 25);
}

TEST(Ring, AHandHeldOneIsMeasuredButIsNoTurntable) {
  const RingFit fit = fit_planted_ring(24, 25, false);
  ASSERT_EQ(fit.steps.size(), 24);
  expect_ring(fit, 25);
  EXPECT_FALSE(turntable_camera(fit.scene, 1));
}

TEST(Ring, ATurntablesCameraIsFoundOffTheAxisAndDespiteUpturnedPictures) {
  std::vector<planted::Shot> shots;
  for (int view = 0; view < 18; ++view) {
    shots.push_back(planted::shot_from(20 * view, 25, view % 6 == 0 ? 183 : 3));
    shots.back().translation.x() = 0.35;
  }
  Reconstruction scene = planted::scene_of(shots);
  change_frame(scene, {0.1, -0.05, 0}, Eigen::Matrix3d::Identity(), 1);
  const std::optional<CameraPose> camera = turntable_camera(scene, 1);
  ASSERT_TRUE(camera);
  EXPECT_LT(planted::degrees_between(camera->rotation, planted::shot_from(0, 25, 3).rotation), 0.01);
  EXPECT_NEAR(camera->translation.x() / camera->translation.z(), 0.35 / 8.75, 1e-3);
  EXPECT_FALSE(turntable_camera(planted::scene_of(planted::wavy_walk(18)), 1));
}

}  // namespace
}  // namespace vantage
