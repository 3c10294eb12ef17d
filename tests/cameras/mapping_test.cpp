#include "vantage/cameras/mapping.h"

#include <gtest/gtest.h>

#include "mapping/bridges.h"
#include "mapping/joints.h"
#include "planted_cameras.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Keypoints are a fifth of a pixel off, and one in ten far off.
std::vector<ImageFeatures> rough_photographs(const std::vector<planted::Shot>& shots, int seed = 3) {
  planted::Object object(500, seed);
  object.noise = 0.2;
  object.strays = 0.1;
  return planted::photographs(object, shots);
}

ViewGraph matched_graph(const std::vector<ImageFeatures>& images) {
  ViewGraph graph(images, all_indices(static_cast<int>(images.size())));
  graph.add_likeliest(graph.views(), graph.views(), 4);
  return graph;
}

Reconstruction mapped_scene(const std::vector<ImageFeatures>& images, const Reconstruction& earlier = {}) {
  ViewGraph graph = matched_graph(images);
  return map_views(graph, graph.views(), earlier).scene;
}

TEST(Mapping, FindsWideAndLongLensesAndStandsUpright) {
  for (const Lens& lens : {Lens{0.6, -0.08}, Lens{1.3, 0}, Lens{4, 0}}) {
    SCOPED_TRACE(lens.focal);
    const std::vector<planted::Shot> truth = planted::wavy_walk(24, lens.focal, lens.radial);
    const std::vector<ImageFeatures> images = rough_photographs(truth);
    ViewGraph graph = matched_graph(images);
    const Mapping mapping = map_views(graph, graph.views(), {});
    const Reconstruction& scene = mapping.scene;
    ASSERT_EQ(scene.posed().size(), 24);
    EXPECT_LT(planted::degrees_off(scene, truth), 0.5);
    EXPECT_NEAR(scene.lens(0).focal / lens.focal, 1, 0.04);
    EXPECT_NEAR(scene.lens(0).radial, lens.radial, 0.03);
    EXPECT_EQ(mapping.joints.size(), 23);
    EXPECT_TRUE(mapping.refuted.empty());
    EXPECT_TRUE(views_in_need(graph, graph.views(), mapping).empty());
    for (const int view : scene.posed()) {
      EXPECT_NEAR(viewpoint_of(scene.pose(view)).z(), truth[view].viewpoint().z(), 0.05);
      EXPECT_LT(to_degrees(scene.evidence[view].uncertainty()), 1.5);
    }
  }
}

TEST(Mapping, GivesAZoomedViewItsOwnLensAndAStrangerNoCamera) {
  std::vector<planted::Shot> truth = planted::wavy_walk(24);
  truth[7].focal = 1.4;
  std::vector<ImageFeatures> images = rough_photographs(truth);
  images.push_back(rough_photographs({truth[0]}, 9).front());
  ViewGraph graph = matched_graph(images);
  const Mapping mapping = map_views(graph, graph.views(), {});
  ASSERT_EQ(mapping.scene.posed(), all_indices(24));
  EXPECT_LT(planted::degrees_off(mapping.scene, truth), 0.5);
  EXPECT_NEAR(mapping.scene.lens(7).focal / mapping.scene.lens(0).focal, 1.4, 0.03);
  EXPECT_EQ(views_in_need(graph, graph.views(), mapping), std::vector{24});
}

TEST(Mapping, IsNotMisledByViewsFromNearlyOnePlace) {
  std::vector<planted::Shot> truth = planted::wavy_walk(24);
  for (int again = 1; again <= 6; ++again) {
    const Eigen::Matrix3d pan = rotation_by({0, 0.03 * again, 0});
    truth.push_back({pan * truth[0].rotation, pan * truth[0].translation});
  }
  const Reconstruction scene = mapped_scene(rough_photographs(truth));
  ASSERT_EQ(scene.posed().size(), 30);
  EXPECT_LT(planted::degrees_off(scene, truth), 0.5);
}

TEST(Mapping, GoesOnFromEarlierCamerasInTheirFrame) {
  const std::vector<planted::Shot> truth = planted::wavy_walk(24);
  Reconstruction earlier = planted::scene_of(truth);
  std::fill_n(earlier.poses.begin() + 5, 8, std::nullopt);
  const Reconstruction scene = mapped_scene(rough_photographs(truth), earlier);
  ASSERT_EQ(scene.posed().size(), 24);
  for (const int view : scene.posed()) {
    EXPECT_LT(planted::degrees_between(scene.pose(view).rotation, truth[view].rotation), 0.5) << view;
  }
}

TEST(Mapping, GivesNoCamerasToUnrelatedPictures) {
  const auto images =
      each_of(all_indices(6), [](int seed) { return rough_photographs({planted::shot_from(0)}, seed).front(); });
  const Reconstruction scene = mapped_scene(images);
  EXPECT_EQ(scene.views(), 6);
  EXPECT_TRUE(scene.posed().empty());
}

TEST(Mapping, MatchesTwinSpotsAlongTheirEpipolarLines) {
  // Four in five spots look like many others, so free matching refuses them.
  planted::Object object(1500);
  for (int spot = 300; spot < 1500; ++spot) {
    object.spots[spot].look = object.spots[300 + spot % 40].look;
  }
  const std::vector<planted::Shot> truth{planted::shot_from(0, 10), planted::shot_from(20, 15)};
  const std::array taken{object.photograph(truth[0]), object.photograph(truth[1])};
  const std::vector images{taken[0].image, taken[1].image};
  ViewGraph graph = matched_graph(images);
  const int before = graph.match_count(0, 1);
  Reconstruction scene = planted::scene_of(truth);
  scene.poses[1].reset();
  EXPECT_EQ(bridge_wide_steps(graph, scene, std::array{1}), 1);
  EXPECT_EQ(bridge_wide_steps(graph, scene, std::array{1}), 0);
  const auto right = std::ranges::count_if(
      graph.matches(0, 1), [&](const Match& match) { return taken[0].spots[match.a] == taken[1].spots[match.b]; });
  EXPECT_GT(right, 2 * before);
  EXPECT_GT(right, 0.95 * graph.match_count(0, 1));
}

TEST(Mapping, FindsThePrincipalPointOfACrop) {
  const std::vector<planted::Shot> truth = planted::wavy_walk(24);
  std::vector<ImageFeatures> images = rough_photographs(truth);
  for (ImageFeatures& image : images) {
    std::ranges::for_each(image.keypoints, [](Keypoint& keypoint) { keypoint.at += Point(0.05F, 0.3F); });
  }
  const Reconstruction scene = mapped_scene(images);
  ASSERT_EQ(scene.posed().size(), 24);
  EXPECT_LT((scene.lens(0).centre - Eigen::Vector2d(0.05, 0.3)).norm(), 0.02);
  EXPECT_LT(planted::degrees_off(scene, truth), 1);
}

/// Keypoints that lie on the painted surface, so that the pixels can bear a pose out.
planted::Object painted_ball() {
  planted::Object ball(500);
  ball.least_facing = 0.6;
  for (planted::Spot& spot : ball.spots) {
    spot.position = spot.facing;
  }
  return ball;
}

planted::Object red_ball() {
  planted::Object ball = painted_ball();
  ball.tint = {0.3, 0.3, 1};
  return ball;
}

TEST(Mapping, ThePixelsBearTrueJointsOut) {
  const std::vector<ImageFeatures> images = planted::paintings(painted_ball(), planted::wavy_walk(24));
  ViewGraph graph = matched_graph(images);
  const Mapping mapping = map_views(graph, graph.views(), {});
  ASSERT_EQ(mapping.scene.posed().size(), 24);
  EXPECT_GT(std::ranges::min(mapping.joints, {}, &Joint::probability).probability, 0.99);
}

TEST(Mapping, RefusesViewsThatOnlyTheirKeypointsWouldPlace) {
  const std::vector<planted::Shot> truth = planted::wavy_walk(24);
  std::vector<ImageFeatures> images = planted::paintings(painted_ball(), truth);
  // Between the same marks, one shows another colour and one the negative of the pattern.
  images.push_back(red_ball().painted(planted::shot_from(130, 10, 0, truth[0].focal)));
  Thumbnail& negative =
      images.emplace_back(painted_ball().painted(planted::shot_from(200, 10, 0, truth[0].focal))).thumbnail;
  const auto pixels = std::make_shared<std::vector<std::uint8_t>>(
      each_of(std::span(negative.pixels.get(), 3 * negative.width * negative.height), std::bit_not<std::uint8_t>()));
  negative.pixels = {pixels, pixels->data()};
  ViewGraph graph = matched_graph(images);
  const Mapping mapping = map_views(graph, graph.views(), {});
  EXPECT_EQ(mapping.scene.posed(), all_indices(24));
  EXPECT_EQ(mapping.refuted, (std::vector{24, 25}));
}

TEST(Mapping, DoubtsAJointBetweenSidesThatContradictEachOther) {
  std::vector<planted::Shot> truth = planted::wavy_walk(24);
  truth.resize(16);
  std::vector<ImageFeatures> images = planted::paintings(painted_ball(), truth);
  for (int view = 0; view < 8; ++view) {
    images[view].thumbnail = red_ball().painted(truth[view]).thumbnail;
  }
  const ViewGraph graph = matched_graph(images);
  Mapper mapper(graph, planted::scene_of(truth));
  mapper.triangulate_all(kInlierDeviations);
  const Joint worst = std::ranges::min(joints_of(graph, mapper), {}, &Joint::probability);
  EXPECT_LT(worst.probability, kRefuted);
  EXPECT_TRUE(worst.views.a < 8 && worst.views.b >= 8);
}

TEST(Mapping, TightensRoughCamerasEvenIfTheyAreMirroredInDepth) {
  const std::vector<planted::Shot> truth = planted::wavy_walk(24, 2.5);
  const std::vector<ImageFeatures> images = rough_photographs(truth);
  Reconstruction rough = planted::scene_of(truth);
  Random random(6);
  for (std::optional<CameraPose>& pose : rough.poses) {
    pose->rotation *= rotation_by(to_radians(1) * planted::any_direction(random));
  }
  for (const Reconstruction& start : {rough, depth_mirrored(rough)}) {
    ViewGraph graph = matched_graph(images);
    const Reconstruction scene = tighten_cameras(graph, start);
    ASSERT_EQ(scene.posed().size(), 24);
    EXPECT_LT(planted::degrees_off(scene, truth), 0.3);
  }
}

}  // namespace
}  // namespace vantage
