#include <gtest/gtest.h>

#include "planted_cameras.h"
#include "rotations/averaging.h"
#include "rotations/depth_signs.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

std::vector<planted::Shot> shots_all_round(int count) {
  Random random(2);
  std::vector<planted::Shot> shots;
  for (int view = 0; view < count; ++view) {
    const double azimuth = random.uniform(0, 360);
    const double elevation = to_degrees(std::asin(random.uniform(-1, 1)));
    shots.push_back(planted::shot_from(azimuth, elevation, random.uniform(-180, 180), 10));
  }
  return shots;
}

/// What perfect matches would say.
RelativeRotation exact_edge(const std::vector<planted::Shot>& shots, int a, int b) {
  const Eigen::Vector3d axis = shots[b].viewpoint().cross(shots[a].viewpoint());
  const auto level = [&](int view) {
    const Eigen::Vector3d seen = shots[view].rotation * axis;
    return about_z(-std::atan2(seen.y(), seen.x()));
  };
  return {a, b, level(a), level(b), std::acos(shots[a].viewpoint().dot(shots[b].viewpoint())), 10, true};
}

std::vector<RelativeRotation> edges_within(const std::vector<planted::Shot>& shots, double degrees) {
  std::vector<RelativeRotation> edges;
  for (int b = 0; b < std::ssize(shots); ++b) {
    for (int a = 0; a < b; ++a) {
      if (const RelativeRotation edge = exact_edge(shots, a, b); edge.angle < to_radians(degrees)) {
        edges.push_back(edge);
      }
    }
  }
  return edges;
}

TEST(Rotations, TwoViewsGiveTheAxisAndTheWayOfTheTurn) {
  planted::Object object(1500);
  object.least_facing = 0.8;
  object.noise = 0.1;
  for (const auto& [azimuth, elevation] : {std::pair(15, 0), std::pair(-15, 0), std::pair(0, 15), std::pair(10, -10)}) {
    const std::vector shots{planted::shot_from(0, 0, 30, 10), planted::shot_from(azimuth, elevation, -100, 10)};
    const std::vector<ImageFeatures> images = planted::photographs(object, shots);
    std::optional<RelativeRotation> edge =
        measure_relative_rotation(images[0], images[1], match_views(images[0], images[1], {}));
    ASSERT_TRUE(edge);
    EXPECT_TRUE(edge->has_depth);
    edge->angle = exact_edge(shots, 0, 1).angle;
    EXPECT_LT(planted::degrees_between(edge->rotation() * shots[0].rotation, shots[1].rotation), 1);
    EXPECT_FALSE(measure_relative_rotation(images[0], images[1], {}));
  }
}

TEST(Rotations, AveragingCorrectsTheGuessedAnglesAndOutvotesFalseEdges) {
  const std::vector<planted::Shot> truth = shots_all_round(80);
  std::vector<RelativeRotation> edges = edges_within(truth, 45);
  Random random(3);
  for (size_t i = 0; i < edges.size(); ++i) {
    edges[i].angle *= std::exp(0.15 * random.normal()) / 1.2;
    edges[i].level_b = about_z(i % 10 == 0 ? random.uniform(1, 5) : 0) * edges[i].level_b;
  }
  const Averaged fit =
      average_rotations(each_of(truth,
                                [&](const planted::Shot& shot) -> Eigen::Matrix3d {
                                  return shot.rotation * rotation_by(to_radians(5) * planted::any_direction(random));
                                }),
                        80, edges);
  Reconstruction scene = planted::scene_of(truth);
  for (int view = 0; view < 80; ++view) {
    scene.poses[view] = aimed_camera(fit.rotations[view]);
  }
  EXPECT_LT(planted::degrees_off(scene, truth), 2);
  EXPECT_NEAR(fit.stretch, 1.2, 0.06);
  for (size_t i = 0; i < edges.size(); ++i) {
    EXPECT_EQ(fit.agreements[i] > 0.2, i % 10 != 0) << i;
  }
}

TEST(Rotations, ANewPictureIsLocatedByItsEdges) {
  const std::vector<planted::Shot> truth = shots_all_round(60);
  Reconstruction scene = planted::scene_of(truth);
  std::ranges::fill(scene.evidence, PoseEvidence::rough(0.8, 0.1));
  const auto located = locate_by_rotations(
      scene, those_of(edges_within(truth, 45), [](const RelativeRotation& edge) { return edge.b == 59; }));
  ASSERT_TRUE(located);
  EXPECT_LT(planted::degrees_between(located->first.rotation, truth[59].rotation), 0.1);
  EXPECT_DOUBLE_EQ(located->second.confidence, 0.8);
  EXPECT_FALSE(located->second.fitted);
  EXPECT_FALSE(locate_by_rotations(scene, {}));
}

/// Unless it is `solid`, its spots face anywhere, so that no pair of views can tell near from far.
planted::Object spotted_object(bool solid) {
  planted::Object object(900);
  object.least_facing = 0.9;
  Random random(4);
  for (planted::Spot& spot : object.spots) {
    const double radius = random.uniform(0.85, 1.4);
    spot.position = radius * (solid ? spot.facing : planted::any_direction(random));
  }
  return object;
}

TEST(Rotations, CamerasAreFoundAllRoundASolid) {
  const std::vector<planted::Shot> truth = shots_all_round(170);
  const std::vector<ImageFeatures> images = planted::photographs(spotted_object(true), truth);
  ViewGraph graph = ViewGraph(images, all_indices(170)).constrained(all_indices(170), {});
  const RotationFit fit = fit_rotations(graph, 1);
  ASSERT_EQ(fit.scene.posed().size(), 170);
  EXPECT_GT(fit.crossing, 0.8);
  EXPECT_GT(fit.explained, 0.85);
  double error = 0;
  for (int view = 1; view < 170; ++view) {
    error += std::abs(std::acos(viewpoint_of(fit.scene.pose(view)).dot(viewpoint_of(fit.scene.pose(view - 1)))) -
                      std::acos(truth[view].viewpoint().dot(truth[view - 1].viewpoint()))) /
             169;
  }
  EXPECT_LT(to_degrees(error), 3);
}

TEST(Rotations, TrianglesSettleTheDepthOfASeeThroughObject) {
  const std::vector<planted::Shot> truth = shots_all_round(170);
  const std::vector<ImageFeatures> images = planted::photographs(spotted_object(false), truth);
  std::vector<RelativeRotation> edges;
  for (const RelativeRotation& exact : edges_within(truth, 35)) {
    const ImageFeatures& a = images[exact.a];
    const ImageFeatures& b = images[exact.b];
    if (std::optional<RelativeRotation> edge = measure_relative_rotation(a, b, match_views(a, b, {}))) {
      edge->a = exact.a;
      edge->b = exact.b;
      edges.push_back(*edge);
    }
  }
  // From 0 if half the edges are mirrored to 1 if none or all are.
  const auto unanimity = [&] {
    double sum = 0;
    for (const RelativeRotation& edge : edges) {
      sum += edge.level_a.row(0).dot(exact_edge(truth, edge.a, edge.b).level_a.row(0)) > 0 ? 1 : -1;
    }
    return std::abs(sum) / static_cast<double>(edges.size());
  };
  EXPECT_LT(unanimity(), 0.3);
  settle_depth_signs(170, edges);
  EXPECT_GT(unanimity(), 0.98);
}

}  // namespace
}  // namespace vantage
