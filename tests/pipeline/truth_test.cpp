#include "vantage/pipeline/truth.h"

#include <gtest/gtest.h>

#include <Eigen/Geometry>

#include "vantage/core/angles.h"
#include "vantage/visibility/model.h"

namespace vantage {
namespace {

/// An arc of `steps` times 10 degrees, whose truth was seen from 30 degrees up about an axis that leans by `lean`.
Result compared_arc(int steps, double lean, double stretch = 1) {
  Result result;
  Truth truth;
  for (int step = 0; step < steps; ++step) {
    ViewResult& view = result.views.emplace_back();
    view.image = std::to_string(step);
    Eigen::Map<Viewpoint>(view.viewpoint.data()) = viewpoint_at(to_radians(10 * step * stretch));
    Eigen::Map<Viewpoint>(truth[view.image].data()) =
        Eigen::AngleAxisd(to_radians(lean), Viewpoint::UnitX()) * viewpoint_at(to_radians(10 * step), to_radians(30));
  }
  compare_with_truth(result, truth);
  return result;
}

TEST(AgainstTheTruth, ACircleIsMeasuredAboutTheAxisOfTheTrueRing) {
  for (const int steps : {12, 36}) {
    for (const double lean : {0, 70, 90, 180}) {
      const TruthError error = compared_arc(steps, lean).truth_error.value_or(TruthError{.mean_degrees = 90});
      EXPECT_LT(error.mean_degrees, 0.01) << lean;
      EXPECT_EQ(error.share_in_order, 1) << lean;
    }
  }
  EXPECT_NEAR(compared_arc(12, 70).views[5].true_angle.value_or(0), 50, 0.01);
}

TEST(AgainstTheTruth, WrongAnglesStillCount) {
  EXPECT_NEAR(compared_arc(12, 70, 1.2).truth_error.value_or(TruthError()).mean_degrees, 6, 0.1);
}

}  // namespace
}  // namespace vantage
