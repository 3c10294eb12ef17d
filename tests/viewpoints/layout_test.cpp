#include "vantage/viewpoints/layout.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "../cameras/planted_cameras.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

using planted::shot_from;

Solution laid_out(const std::vector<planted::Shot>& shots, std::optional<Space> required = {},
                  std::vector<int> leaders = {}) {
  Solution solution;
  solution.scene = planted::scene_of(shots);
  if (leaders.empty()) {
    leaders = all_indices(solution.scene.views());
  }
  read_layout(solution, leaders, required);
  return solution;
}

std::vector<planted::Shot> shots_at(const std::vector<int>& azimuths, double roll = 0) {
  return each_of(azimuths, [&](int azimuth) { return shot_from(azimuth, 20, roll); });
}

std::vector<int> azimuths_in_order(const Solution& solution) {
  return each_of(solution.order, [&](int view) {
    return static_cast<int>(std::lround(to_degrees(azimuth_of(solution.visibility.viewpoints[view]))));
  });
}

TEST(Layout, AnArcStartsAtItsEndAndTheCamerasTurnWithIt) {
  const Solution arc = laid_out(shots_at({10, 320, 40, 350, 25, 335, 55}));
  EXPECT_EQ(arc.visibility.space, Space::kCircle);
  EXPECT_FALSE(arc.closed);
  EXPECT_EQ(arc.order, (std::vector{1, 5, 3, 0, 4, 2, 6}));
  EXPECT_EQ(azimuths_in_order(arc), (std::vector{0, 15, 30, 50, 65, 80, 95}));
  EXPECT_LT(planted::degrees_between(arc.scene.pose(0).rotation, shot_from(50, 20).rotation), 1e-6);
  const std::vector<Doubt> facts = describe_layout(arc);
  ASSERT_EQ(facts.size(), 1);
  EXPECT_EQ(facts[0].code, "open_arc");
  EXPECT_THAT(facts[0].text, testing::HasSubstr("95°"));
  EXPECT_EQ(facts[0].views, (std::vector{1, 6}));
}

TEST(Layout, ARingClosesOverAGapAndNamesIt) {
  const Solution whole = laid_out(planted::shuffled_ring(24, 20));
  EXPECT_TRUE(whole.closed);
  EXPECT_EQ(azimuths_in_order(whole), each_of(all_indices(24), [](int place) { return 15 * place; }));
  EXPECT_TRUE(describe_layout(whole).empty());

  const Solution ring = laid_out(shots_at(each_of(all_indices(31), [](int view) { return 100 + 10 * view; }), 92));
  EXPECT_TRUE(ring.closed);
  EXPECT_EQ(ring.order, all_indices(31));
  EXPECT_NEAR(to_degrees(ring.held_roll), 90, 1e-9);
  const std::vector<Doubt> facts = describe_layout(ring);
  ASSERT_EQ(facts.size(), 1);
  EXPECT_THAT(facts[0].text, testing::HasSubstr("gap is 60°"));
  EXPECT_EQ(facts[0].views, (std::vector{30, 0}));
  EXPECT_EQ(total_risk(facts), 0);
}

TEST(Layout, ARepeatFollowsItsLeaderAndAViewWithoutACameraIsLeftOut) {
  Solution solution;
  solution.scene = planted::scene_of(shots_at({19, 0, 40, 20, 60, 30}));
  solution.scene.poses[5].reset();
  read_layout(solution, std::vector{3, 1, 2, 3, 4, 5}, {});
  EXPECT_EQ(solution.order, (std::vector{1, 3, 0, 2, 4}));
  EXPECT_EQ(azimuths_in_order(solution), (std::vector{0, 20, 20, 40, 60}));
}

TEST(Layout, LevelRingsAreRowsFromTheLowest) {
  const auto shots =
      each_of(all_indices(36), [](int view) { return shot_from(10 * view, 50 - 20 * (view % 3) + view % 2); });
  const Solution rows = laid_out(shots);
  EXPECT_EQ(rows.visibility.space, Space::kSphere);
  for (int view = 0; view < 36; ++view) {
    EXPECT_EQ(rows.rows[view], 2 - view % 3);
    EXPECT_NEAR(rows.visibility.viewpoints[view].z(), shots[view].viewpoint().z(), 1e-9);
  }
  const std::vector<int> azimuths = azimuths_in_order(rows);
  for (int rank = 1; rank < 36; ++rank) {
    EXPECT_EQ(rows.rows[rows.order[rank]], rank / 12);
    EXPECT_TRUE(rank % 12 == 0 || azimuths[rank] == azimuths[rank - 1] + 30) << rank;
  }
  EXPECT_THAT(describe_layout(rows).at(0).text, testing::HasSubstr("from 10° to 51°"));
}

TEST(Layout, ASpiralIsOnePathUpTheSphereUnlessACircleIsRequired) {
  const auto shots = each_of(all_indices(36), [](int view) { return shot_from(-9 * view, 70 - 2 * view); });
  std::vector<int> upwards = all_indices(36);
  std::ranges::reverse(upwards);
  const Solution sphere = laid_out(shots);
  EXPECT_EQ(sphere.visibility.space, Space::kSphere);
  EXPECT_EQ(sphere.rows, std::vector<int>(36));
  EXPECT_EQ(sphere.order, upwards);
  const Solution circle = laid_out(shots, Space::kCircle);
  EXPECT_EQ(circle.order, upwards);
  EXPECT_TRUE(std::ranges::all_of(circle.visibility.viewpoints, [](const Viewpoint& one) { return one.z() == 0; }));
}

TEST(Layout, ThePathOnASphereIsAsShortAsBruteForceFindsAndKeepsRepeatsTogether) {
  Solution sphere;
  sphere.visibility.space = Space::kSphere;
  Random random(3);
  for (int trial = 0; trial < 10; ++trial) {
    std::vector<double> azimuths = each_of(all_indices(6), [&](int /*view*/) { return random.uniform(0, kTurn); });
    azimuths[4] = azimuths[1];
    const auto length = [&](const std::vector<int>& path) {
      double sum = 0;
      for (size_t stop = 1; stop < path.size(); ++stop) {
        sum += std::abs(std::polar(1.0, azimuths[path[stop]]) - std::polar(1.0, azimuths[path[stop - 1]]));
      }
      return sum;
    };
    std::vector<int> order = all_indices(6);
    const std::vector<int> path =
        playing_order(sphere, each_of(azimuths, [](double azimuth) { return viewpoint_at(azimuth); }), order);
    ASSERT_TRUE(std::ranges::is_permutation(path, order));
    EXPECT_EQ(std::abs(std::ranges::find(path, 1) - std::ranges::find(path, 4)), 1);
    double least = length(order);
    while (std::ranges::next_permutation(order).found) {
      least = std::min(least, length(order));
    }
    EXPECT_NEAR(length(path), least, 1e-5);
  }
}

TEST(Layout, AViewJustBeforeAnArcPlaysFirst) {
  const Solution arc = laid_out(shots_at({0, 20, 40, 60}));
  const auto viewpoints =
      each_of(std::vector{70, 350, 30}, [](int degrees) { return viewpoint_at(to_radians(degrees)); });
  EXPECT_EQ(playing_order(arc, viewpoints, all_indices(3)), (std::vector{1, 2, 0}));
}

}  // namespace
}  // namespace vantage
