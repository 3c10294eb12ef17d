#include "vantage/cameras/mapping.h"

#include <gtest/gtest.h>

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
    EXPECT_FALSE(mapping.look_alike);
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

TEST(Mapping, OverrulesPairsOnlyIfItTearsTheCaptureApart) {
  const std::vector<planted::Shot> truth = planted::wavy_walk(24);
  const std::vector<ImageFeatures> images = rough_photographs(truth);
  const ViewGraph graph = matched_graph(images);
  Reconstruction scene = planted::scene_of(truth);
  EXPECT_TRUE(overruled_pairs(graph, Mapper(graph, scene)).empty());
  for (int view = 0; view < 8; ++view) {
    scene.poses[view]->rotation *= rotation_by({0, kPi / 2, 0});
  }
  const std::vector<ViewPair> torn = overruled_pairs(graph, Mapper(graph, scene));
  ASSERT_FALSE(torn.empty());
  EXPECT_TRUE(std::ranges::all_of(torn, [](ViewPair pair) { return pair.a < 8 && pair.b >= 8; }));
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
