#include <gtest/gtest.h>

#include "planted_cameras.h"
#include "projector.h"
#include "vantage/cameras/adjust.h"
#include "vantage/cameras/resection.h"

namespace vantage {
namespace {

/// The true cameras and points, with measurements that are as far off as they claim unless `errors` is null.
Reconstruction measured_scene(const std::vector<planted::Shot>& shots, int points, double deviation, Random* errors) {
  Reconstruction scene = planted::scene_of(shots);
  for (const planted::Spot& spot : planted::Object(points).spots) {
    ScenePoint point{spot.position, {}, {}};
    for (int view = 0; view < scene.views(); ++view) {
      if (spot.facing.dot(shots[view].viewpoint()) > 0.3) {
        const Point at = shots[view].project(spot.position);
        const Eigen::Vector2d error =
            errors != nullptr ? Eigen::Vector2d{errors->normal(), errors->normal()} : Eigen::Vector2d(0, 0);
        point.measurements.push_back(
            {view, 0, Eigen::Vector2d(at.real(), at.imag()) + deviation * error, 1 / (deviation * deviation)});
      }
    }
    if (point.measurements.size() > 2) {
      scene.points.push_back(std::move(point));
    }
  }
  return scene;
}

void shake_cameras(Reconstruction& scene) {
  Random random(8);
  for (const int view : scene.posed()) {
    scene.poses[view] =
        moved(scene.pose(view), Eigen::Matrix<double, 6, 1>::NullaryExpr([&] { return 0.01 * random.normal(); }));
  }
}

size_t count_measurements(const Reconstruction& scene) {
  size_t count = 0;
  for (const ScenePoint& point : scene.points) {
    count += point.measurements.size();
  }
  return count;
}

/// Past 80 cameras the normal equations are solved by conjugate gradients.
TEST(BundleAdjustment, ReturnsToExactCamerasByEitherSolver) {
  for (const int views : {20, 100}) {
    const std::vector<planted::Shot> truth = planted::wavy_walk(views, 1, -0.05);
    Reconstruction scene = measured_scene(truth, 200, 3e-4, nullptr);
    scene.lenses[0] = {1.1};
    shake_cameras(scene);
    ASSERT_GT(planted::degrees_off(scene, truth), 1);
    adjust_scene(scene, {.loss_scale = 10, .most_steps = 30, .least_gain = 1e-4});
    EXPECT_LT(planted::degrees_off(scene, truth), 0.02) << views;
    EXPECT_NEAR(scene.lens(0).focal, 1, 0.002) << views;
    EXPECT_NEAR(scene.lens(0).radial, -0.05, 0.005) << views;
  }
}

TEST(BundleAdjustment, MovesThePrincipalPointOnlyIfItMay) {
  const std::vector<planted::Shot> truth = planted::wavy_walk(20);
  const Eigen::Vector2d crop(0.08, -0.05);
  Reconstruction scene = measured_scene(truth, 200, 3e-4, nullptr);
  for (ScenePoint& point : scene.points) {
    for (Measurement& seen : point.measurements) {
      seen.at += crop;
    }
  }
  AdjustOptions options{.loss_scale = 100, .most_steps = 30, .least_gain = 1e-4};
  adjust_scene(scene, options);
  EXPECT_EQ(scene.lens(0).centre.norm(), 0);
  options.free_centre = true;
  adjust_scene(scene, options);
  EXPECT_LT((scene.lens(0).centre - crop).norm(), 0.002);
  EXPECT_LT(planted::degrees_off(scene, truth), 0.02);
}

TEST(BundleAdjustment, WithstandsStrayMeasurementsWhichAreThenDropped) {
  const std::vector<planted::Shot> truth = planted::wavy_walk(20);
  Reconstruction scene = measured_scene(truth, 200, 1e-3, nullptr);
  size_t sound = count_measurements(scene);
  for (size_t i = 0; i < scene.points.size(); ++i) {
    if (std::vector<Measurement>& track = scene.points[i].measurements; track.size() > 5) {
      track[i % track.size()].at.y() += 0.05;
      --sound;
    }
  }
  ASSERT_GT(count_measurements(scene), sound + 50);
  shake_cameras(scene);
  adjust_scene(scene, {.most_steps = 30, .least_gain = 1e-4});
  EXPECT_LT(planted::degrees_off(scene, truth), 0.1);
  drop_outliers(scene, kInlierDeviations);
  EXPECT_EQ(count_measurements(scene), sound);
}

TEST(Covariances, ForetellTheScatterOfRepeatedFits) {
  constexpr int kViews = 12;
  constexpr int kTrials = 30;
  const std::vector<planted::Shot> truth = planted::wavy_walk(kViews);
  // What is left with perfect measurements is the allowance for what the model lacks.
  Reconstruction perfect = measured_scene(truth, 150, 1e-5, nullptr);
  estimate_covariances(perfect);
  Random random(9);
  double squares = 0;
  double foretold = 0;
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    Reconstruction scene = measured_scene(truth, 150, 3e-3, &random);
    adjust_scene(scene, {.most_steps = 20, .least_gain = 1e-4});
    estimate_covariances(scene);
    Eigen::Matrix<double, 3, kViews> errors;
    for (int view = 0; view < kViews; ++view) {
      errors.col(view) = rotation_vector(truth[view].rotation.transpose() * scene.pose(view).rotation);
    }
    const Eigen::Vector3d mean = errors.rowwise().mean();
    for (int view = 0; view < kViews; ++view) {
      const double error = (errors.col(view) - mean).norm();
      squares += error * error;
      foretold += scene.evidence[view].covariance.trace() - perfect.evidence[view].covariance.trace();
      covered += error < scene.evidence[view].uncertainty() ? 1 : 0;
    }
  }
  EXPECT_NEAR(std::sqrt(foretold / squares), 1, 0.25);
  EXPECT_GE(covered, 0.9 * kViews * kTrials);
}

TEST(Triangulation, FindsThePointUnlessTheRaysAreParallel) {
  const Reconstruction scene = measured_scene(planted::wavy_walk(12, 0.8, -0.1), 30, 1e-3, nullptr);
  ASSERT_GT(scene.points.size(), 15);
  for (const ScenePoint& point : scene.points) {
    EXPECT_LT((triangulate(scene, point.measurements).value() - point.position).norm(), 1e-5);
    EXPECT_FALSE(triangulate(scene, std::vector(2, point.measurements.front())));
  }
}

TEST(Resection, FindsAPoseAndAZoomAmongStraysAndNothingInChance) {
  planted::Object object(400);
  object.noise = 0.2;
  object.strays = 0.3;
  for (const double zoom : {1.0, 1.4}) {
    planted::Shot shot = planted::shot_from(70, 30, 40, 1);
    shot.focal *= zoom;
    const planted::Photograph taken = object.photograph(shot);
    std::vector<PointMatch> matches;
    for (int i = 0; i < taken.image.size(); ++i) {
      matches.push_back({object.spots[taken.spots[i]].position, measurement_of(taken.image, 0, i), taken.spots[i]});
    }
    const std::optional<Resection> found = resect(matches, {}, true);
    ASSERT_TRUE(found);
    EXPECT_LT(planted::degrees_between(found->pose.rotation, shot.rotation), 0.1);
    EXPECT_LT((found->pose.translation - shot.translation).norm(), 0.03);
    EXPECT_NEAR(found->lens.focal, zoom, 0.01);
    for (int i = 0; PointMatch & match : matches) {
      match.position = object.spots[i++].position;
    }
    EXPECT_FALSE(resect(matches, {}, true));
  }
}

}  // namespace
}  // namespace vantage
