#include "vantage/cameras/frame.h"

#include <gtest/gtest.h>

#include "planted_cameras.h"

namespace vantage {
namespace {

TEST(Frame, AnAimedCameraKeepsItsViewpointAndRoll) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const double azimuth = random.uniform(0, 360);
    const double roll = random.uniform(-179, 179);
    const planted::Shot shot = planted::shot_from(azimuth, random.uniform(-89, 89), roll);
    const CameraPose pose = aimed_camera(shot.viewpoint(), to_radians(roll));
    EXPECT_LT(planted::degrees_between(pose.rotation, shot.rotation), 1e-6);
    EXPECT_TRUE(viewpoint_of(pose).isApprox(shot.viewpoint()));
    EXPECT_NEAR(to_degrees(roll_of(pose)), roll, 1e-6);
  }
  EXPECT_LT(planted::degrees_between(
                carried_round(aimed_camera(planted::shot_from(10, 30, 5).rotation), to_radians(25)).rotation,
                planted::shot_from(35, 30, 5).rotation),
            1e-6);
}

TEST(Frame, AWalkAnArcAndARingOnItsSideStandUprightFromAnyFrame) {
  std::vector<planted::Shot> arc;
  std::vector<planted::Shot> sideways;
  for (int view = 0; view < 12; ++view) {
    arc.push_back(planted::shot_from(10 * view, -20));
    sideways.push_back(planted::shot_from(30 * view, 20, 90));
  }
  Random random(2);
  // A short arc leans a little towards the tops of its pictures, which decide alone if all face one way.
  for (const auto& [truth, degrees] :
       {std::pair(planted::wavy_walk(24), 0.2), std::pair(arc, 1.5), std::pair(sideways, 0.2)}) {
    for (int trial = 0; trial < 5; ++trial) {
      Reconstruction scene = planted::scene_of(truth);
      scene.points.resize(1);
      change_frame(scene, {3, -1, 2}, rotation_by(3 * planted::any_direction(random)), 0.2);
      stand_upright(scene);
      EXPECT_LT(planted::degrees_off(scene, truth), 1e-5);
      for (const int view : scene.posed()) {
        EXPECT_NEAR(scene.pose(view).rotation(2, 2), truth[view].rotation(2, 2), to_radians(degrees));
        EXPECT_NEAR(scene.pose(view).centre().norm(), kCameraDistance, 0.1);
      }
    }
  }
}

}  // namespace
}  // namespace vantage
