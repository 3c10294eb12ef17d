#include <gtest/gtest.h>

#include "mapping/joints.h"
#include "projectors.h"
#include "vantage/cameras/adjust.h"
#include "vantage/cameras/locate.h"
#include "vantage/cameras/reconstruct.h"
#include "vantage/core/angles.h"
#include "vantage/core/random.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

constexpr float kPixel = 1.0F / 500;

Descriptor any_descriptor(Random& random) {
  Descriptor sift;
  std::ranges::generate(sift, [&] { return random.below(4) == 0 ? random.below(200) : 0; });
  return root_sift(sift);
}

/// A lumpy ball of spots that each look different, and cameras that look at it from a wavy ring.
struct PlantedScene {
  Reconstruction truth;
  std::vector<Descriptor> looks;

  PlantedScene(int views, const Lens& lens, int points = 500) {
    Random random(3);
    truth.lenses = {lens};
    truth.lens_of.resize(views);
    for (int view = 0; view < views; ++view) {
      const double azimuth = kTurn * view / views;
      const Eigen::Vector3d back =
          Eigen::Vector3d(std::cos(azimuth), std::sin(azimuth), 0.4 + 0.3 * std::sin(3 * azimuth)).normalized();
      const Eigen::Vector3d right(-std::sin(azimuth), std::cos(azimuth), 0);
      CameraPose pose{{}, {random.uniform(-0.1, 0.1), random.uniform(-0.1, 0.1), 3.5 * lens.focal}};
      pose.rotation << right.transpose(), right.cross(back).transpose(), -back.transpose();
      truth.poses.emplace_back(pose);
    }
    for (int point = 0; point < points; ++point) {
      const Eigen::Vector3d way = Eigen::Vector3d::NullaryExpr([&] { return random.normal(); }).normalized();
      truth.points.push_back({way * random.uniform(0.85, 1.15), {}, {}});
      looks.push_back(any_descriptor(random));
    }
  }

  /// The spots that face the camera, a fifth of a pixel off, and one in ten far off.
  [[nodiscard]] SceneView photograph(int view) const {
    Random random(4, view);
    SceneView picture{{}, kPixel};
    const Eigen::Vector3d towards = truth.pose(view).centre().normalized();
    for (size_t point = 0; point < looks.size(); ++point) {
      const Eigen::Vector3d& position = truth.points[point].position;
      if (position.normalized().dot(towards) > 0.4) {
        const Eigen::Vector2d at = truth.lens(view).project(truth.pose(view)(position));
        const double noise = kPixel * (random.below(10) == 0 ? 30 : 0.2);
        picture.features.keypoints.push_back(
            {Point(static_cast<float>(at.x() + noise * random.normal()),
                   static_cast<float>(at.y() + noise * random.normal())),
             1, std::log(3 * kPixel * static_cast<float>(truth.lens(view).focal / truth.lenses[0].focal))});
        picture.features.descriptors.push_back(looks[point]);
      }
    }
    return picture;
  }

  [[nodiscard]] std::vector<SceneView> photographs() const {
    std::vector<SceneView> pictures;
    for (const int view : truth.posed()) {
      pictures.push_back(photograph(view));
    }
    return pictures;
  }

  /// The largest error in degrees of a camera's rotation against the first's.
  [[nodiscard]] double degrees_off(const Reconstruction& found) const {
    double worst = 0;
    for (const int view : truth.posed()) {
      const Eigen::Matrix3d error = found.pose(view).rotation * found.pose(0).rotation.transpose() *
                                    truth.pose(0).rotation * truth.pose(view).rotation.transpose();
      worst = std::max(worst, std::acos(std::min(1.0, (error.trace() - 1) / 2)));
    }
    return to_degrees(worst);
  }
};

Mapping map_views(ViewGraph& graph) {
  Reconstruction blank{{Lens()}, std::vector<int>(graph.size()), {}, {}};
  blank.poses.resize(graph.size());
  graph.add(graph.likely_pairs(all_indices(graph.size()), 4));
  drop_still_background(graph);
  return reconstruct(graph, blank);
}

TEST(Reconstruction, FindsWideAndLongLensesAndStandsUpright) {
  for (const Lens lens : {Lens{0.6, -0.08}, Lens{1.3, 0}, Lens{4, 0}}) {
    const PlantedScene planted(24, lens);
    ViewGraph graph(planted.photographs());
    const Mapping mapping = map_views(graph);
    const Reconstruction& scene = mapping.scene;
    ASSERT_EQ(scene.posed().size(), 24);
    EXPECT_LT(planted.degrees_off(scene), 0.5);
    EXPECT_NEAR(scene.lens(0).focal / lens.focal, 1, 0.04);
    EXPECT_NEAR(scene.lens(0).radial, lens.radial, 0.03);
    EXPECT_TRUE(views_in_need(graph, mapping).empty());
    const std::vector<double> uncertainties = viewpoint_uncertainties(scene);
    for (const int view : scene.posed()) {
      EXPECT_NEAR(viewpoint_of(scene.pose(view)).z(), viewpoint_of(planted.truth.pose(view)).z(), 0.05);
      EXPECT_LT(uncertainties[view], 1.5);
    }
  }
}

TEST(Reconstruction, GivesAZoomedViewItsOwnLensAndAStrangerNoCamera) {
  PlantedScene planted(24, {1});
  planted.truth.lenses.push_back({1.4});
  planted.truth.lens_of[7] = 1;
  std::vector<SceneView> pictures = planted.photographs();
  SceneView stranger{{pictures[0].features.keypoints, {}, {}, {}}, kPixel};
  for (Random random(5); stranger.features.size() < std::ssize(stranger.features.keypoints);) {
    stranger.features.descriptors.push_back(any_descriptor(random));
  }
  pictures.push_back(stranger);
  ViewGraph graph(pictures);
  const Reconstruction scene = map_views(graph).scene;
  EXPECT_FALSE(scene.poses[24]);
  ASSERT_EQ(scene.posed().size(), 24);
  EXPECT_LT(planted.degrees_off(scene), 0.5);
  EXPECT_NEAR(scene.lens(7).focal / scene.lens(0).focal, 1.4, 0.03);
}

TEST(Reconstruction, IgnoresABackgroundThatStaysWithATripodOrAHand) {
  for (const float sway : {0.0F, 0.02F}) {
    const PlantedScene planted(24, {1});
    std::vector<SceneView> pictures = planted.photographs();
    Random hand(6);
    for (SceneView& picture : pictures) {
      const Point shift = sway * Point(static_cast<float>(hand.normal()), static_cast<float>(hand.normal()));
      Random wall(7);
      for (int spot = 0; spot < 250; ++spot) {
        const Point at =
            std::polar(static_cast<float>(wall.uniform(0.44, 0.5)), static_cast<float>(wall.uniform(0, kTurn)));
        picture.features.keypoints.push_back({at + shift, 1, std::log(3 * kPixel)});
        picture.features.descriptors.push_back(any_descriptor(wall));
      }
    }
    ViewGraph graph(pictures);
    const Reconstruction scene = map_views(graph).scene;
    ASSERT_EQ(scene.posed().size(), 24) << sway;
    EXPECT_LT(planted.degrees_off(scene), 0.5) << sway;
  }
}

TEST(Reconstruction, KeepsTheBackgroundOutOfACloserLook) {
  const PlantedScene planted(24, {1});
  SceneView first = planted.photograph(0);
  first.still = {{0.48F, 0.48F}};
  SceneView closer = planted.photograph(0);
  closer.features.keypoints.push_back({{0.47F, 0.49F}, 1, std::log(kPixel)});
  closer.features.descriptors.push_back(planted.looks[0]);
  EXPECT_EQ(without_known_background(closer, first).features.size(), first.features.size());
}

TEST(Reconstruction, IsNotMisledByViewsFromNearlyOnePlace) {
  PlantedScene planted(24, {1});
  for (int again = 1; again <= 6; ++again) {
    CameraPose pose = planted.truth.pose(0);
    const Eigen::Matrix3d pan = Eigen::AngleAxisd(0.03 * again, Eigen::Vector3d::UnitY()).matrix();
    planted.truth.poses.emplace_back(CameraPose{pan * pose.rotation, pan * pose.translation});
    planted.truth.lens_of.push_back(0);
  }
  ViewGraph graph(planted.photographs());
  const Reconstruction scene = map_views(graph).scene;
  ASSERT_EQ(scene.posed().size(), 30);
  EXPECT_LT(planted.degrees_off(scene), 0.5);
}

TEST(Reconstruction, OverrulesPairsOnlyIfItTearsTheCaptureApart) {
  const PlantedScene planted(24, {1});
  ViewGraph graph(planted.photographs());
  Reconstruction scene = map_views(graph).scene;
  EXPECT_TRUE(overruled_pairs(graph, Mapper(graph, scene)).empty());
  for (int view = 0; view < 8; ++view) {
    scene.poses[view] = {scene.pose(view).rotation * shortest_turn({0, 0, 1}, {1, 0, 0}), scene.pose(view).translation};
  }
  const std::vector<ViewPair> torn = overruled_pairs(graph, Mapper(graph, scene));
  ASSERT_FALSE(torn.empty());
  EXPECT_TRUE(std::ranges::all_of(torn, [](ViewPair pair) { return pair.a < 8 && pair.b >= 8; }));
}

TEST(Reconstruction, LocatesANewPictureInItsFrame) {
  const PlantedScene planted(24, {1});
  std::vector<SceneView> pictures = planted.photographs();
  pictures[5] = {};
  ViewGraph graph(pictures);
  Reconstruction scene = map_views(graph).scene;
  ASSERT_FALSE(scene.poses[5]);
  const std::vector<ImageFeatures> keypoints = keep_measured_keypoints(scene, graph);
  const auto located = CameraLocator(scene, keypoints).locate(planted.photograph(5), 0);
  ASSERT_TRUE(located);
  scene.poses[5] = located->pose;
  EXPECT_LT(planted.degrees_off(scene), 0.5);
}

/// Past 80 cameras the normal equations are solved by conjugate gradients.
TEST(BundleAdjustment, ReturnsToExactCamerasByEitherSolver) {
  for (const int views : {20, 100}) {
    const PlantedScene planted(views, {1, -0.05}, 200);
    Reconstruction scene = planted.truth;
    Random random(8);
    for (ScenePoint& point : scene.points) {
      for (const int view : scene.posed()) {
        if (point.position.dot(scene.pose(view).centre()) > 1) {
          point.measurements.push_back({view, 0, scene.lens(view).project(scene.pose(view)(point.position)), 1e7});
        }
      }
    }
    scene.lenses[0] = {1.1};
    for (const int view : scene.posed()) {
      scene.poses[view] = moved(scene.pose(view), Camera::NullaryExpr([&] { return 0.01 * random.normal(); }));
    }
    ASSERT_GT(planted.degrees_off(scene), 1);
    adjust_scene(scene, {.loss_scale = 10, .most_steps = 30, .least_gain = 1e-4});
    EXPECT_LT(planted.degrees_off(scene), 0.02) << views;
    EXPECT_NEAR(scene.lens(0).focal, 1, 0.002) << views;
  }
}

}  // namespace
}  // namespace vantage
