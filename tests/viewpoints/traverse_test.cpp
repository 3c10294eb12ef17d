#include "vantage/viewpoints/traverse.h"

#include <gtest/gtest.h>

#include <Eigen/Core>

#include "vantage/core/angles.h"
#include "vantage/core/random.h"

namespace vantage {
namespace {

std::vector<StepEstimate> ten_degree_steps(int count, double deviation = 0.05) {
  return std::vector<StepEstimate>(count, {to_radians(10), deviation});
}

TEST(Traverse, TheSumOfTheStepsDecidesWhetherATurnCloses) {
  constexpr double kLooksLikeAStep = 12;
  constexpr double kLooksLikeAGap = 0.01;
  EXPECT_GT(weigh_closure(ten_degree_steps(35), to_radians(10), kLooksLikeAStep).probability, 0.99);
  const Closure with_gap = weigh_closure(ten_degree_steps(31), to_radians(25), kLooksLikeAGap);
  EXPECT_TRUE(with_gap.closed());
  EXPECT_NEAR(to_degrees(with_gap.gap), 50, 8);
  EXPECT_FALSE(weigh_closure(ten_degree_steps(24), to_radians(25), kLooksLikeAGap).closed());
  // Half a turn of an object whose back is like its front.
  EXPECT_FALSE(weigh_closure(ten_degree_steps(17), to_radians(10), kLooksLikeAStep).closed());
}

TEST(Traverse, TheWorstMeasuredStepTakesMostOfTheMisclosure) {
  std::vector<StepEstimate> steps = ten_degree_steps(35, 0.001);
  steps[7].deviation = 0.45;
  const Traverse traverse = adjust_traverse(steps, true);
  EXPECT_NEAR(to_degrees(traverse.angles[8] - traverse.angles[7]), 20, 1);
  EXPECT_NEAR(to_degrees(traverse.angles[7]), 70, 0.2);
}

TEST(Traverse, UncertaintiesCoverPlantedErrors) {
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<StepEstimate> steps = ten_degree_steps(36, 0.1);
    for (StepEstimate& step : steps) {
      step.radians *= 1 + step.deviation * random.normal();
    }
    const Traverse traverse = adjust_traverse(steps, true);
    const Eigen::ArrayXd errors =
        Eigen::ArrayXd::Map(traverse.angles.data(), 36) - Eigen::ArrayXd::LinSpaced(36, 0, to_radians(350));
    covered += ((errors - errors.mean()).abs() < Eigen::ArrayXd::Map(traverse.uncertainties.data(), 36)).count();
  }
  EXPECT_NEAR(covered / 7200.0, 0.94, 0.04);
}

TEST(Traverse, StepsThatAddUpToTwoTurnsAreTwoLaps) {
  EXPECT_GT(weigh_closure(ten_degree_steps(71), to_radians(10), 12).laps, 0.5);
  EXPECT_LT(weigh_closure(ten_degree_steps(37), to_radians(10), 12).laps, 0.01);
}

TEST(Traverse, AnOpenOneKeepsItsStepsAndIsLeastSureOfItsEnds) {
  const Traverse traverse = adjust_traverse(ten_degree_steps(12), false);
  ASSERT_EQ(traverse.angles.size(), 13);
  for (int view = 0; view < 13; ++view) {
    EXPECT_NEAR(to_degrees(traverse.angles[view]), 10 * view, 1e-6);
  }
  EXPECT_GT(traverse.uncertainties.front(), 2 * traverse.uncertainties[6]);
  EXPECT_NEAR(traverse.uncertainties.front(), traverse.uncertainties.back(), 1e-9);
}

}  // namespace
}  // namespace vantage
