#include "vantage/visibility/inference.h"

#include <gtest/gtest.h>

#include <set>

#include "input_error.h"
#include "vantage/core/angles.h"
#include "vantage/visibility/planted.h"

namespace vantage {
namespace {

std::set<std::vector<int>> sets_in_cells(Space space, const std::vector<HalfSpace>& features) {
  std::set<std::vector<int>> sets;
  std::set<int> numbers;
  for (const auto& [cell, region] : list_cells(space, features)) {
    sets.insert(visible_features(features, region.centre));
    numbers.insert(cell);
    for (const HalfSpace& feature : features) {
      EXPECT_TRUE(std::abs(feature.threshold) > 1 || std::abs(feature.depth(region.centre)) > region.radius - 1e-9);
    }
  }
  EXPECT_EQ(sets.size(), numbers.size());
  return sets;
}

}  // namespace

TEST(Cells, HalvesGiveTheTextbookCountsWhateverIsRepeated) {
  constexpr int kHalves = 25;
  for (const auto& [space, cells] :
       {std::pair(Space::kCircle, 2 * kHalves), {Space::kSphere, kHalves * (kHalves - 1) + 2}}) {
    Random random(1);
    std::vector<HalfSpace> features = plant_model({space, 0, kHalves, 90, 90}, random).features;
    features.insert(features.end(),
                    {features[0], complement(features[1]), HalfSpace::nowhere(), HalfSpace::everywhere()});
    EXPECT_EQ(sets_in_cells(space, features).size(), cells);
    EXPECT_EQ(sets_in_cells(space, {HalfSpace::everywhere()}).size(), 1);
  }
}

TEST(Cells, HoldEverySetThatSamplingFinds) {
  Random random(2);
  for (const Space space : {Space::kCircle, Space::kSphere}) {
    const VisibilityModel model = plant_model({space, 5000, 20, 2, 150}, random);
    const auto sets = sets_in_cells(space, model.features);
    for (const Viewpoint& v : model.viewpoints) {
      ASSERT_TRUE(sets.contains(visible_features(model.features, v)));
    }
  }
}

TEST(Cells, TooManyOnTheSphereAreRefused) {
  EXPECT_THAT([] { list_cells(Space::kSphere, std::vector<HalfSpace>(kMostFeaturesForSphereCells + 1)); },
              refuses("at most 1000"));
}

TEST(Together, ACombinationIsPossibleExactlyIfItIsACell) {
  Random random(3);
  for (int trial = 0; trial < 10; ++trial) {
    const Space space = trial % 2 == 0 ? Space::kCircle : Space::kSphere;
    const std::vector<HalfSpace> features = plant_model({space, 0, 6, 10, 130}, random).features;
    const auto sets = sets_in_cells(space, features);
    for (int pattern = 0; pattern < 64; ++pattern) {
      std::vector<int> shown;
      std::vector<HalfSpace> wanted;
      for (int j = 0; j < 6; ++j) {
        wanted.push_back((pattern >> j & 1) != 0 ? features[shown.emplace_back(j)] : complement(features[j]));
      }
      const std::vector<Region> regions = common_regions(space, wanted);
      ASSERT_EQ(!regions.empty(), sets.contains(shown));
      for (const Region& region : regions) {
        for (const HalfSpace& feature : wanted) {
          EXPECT_GT(feature.depth(region.centre), region.radius - 1e-6);
        }
      }
    }
  }
}

TEST(Together, FindsASliverThatSamplingWouldMiss) {
  for (const Space space : {Space::kCircle, Space::kSphere}) {
    const auto regions = common_regions(space, std::vector{HalfSpace::arc(0, 1.0001), HalfSpace::arc(1, 2)});
    ASSERT_EQ(regions.size(), 1);
    EXPECT_NEAR(azimuth_of(regions[0].centre), 1.00005, 1e-6);
    EXPECT_NEAR(regions[0].radius, 0.00005, 1e-6);
    EXPECT_TRUE(common_regions(space, std::vector{HalfSpace::arc(0, 1), HalfSpace::arc(1, 2)}).empty());
  }
  EXPECT_EQ(common_regions(Space::kCircle, std::vector{HalfSpace::arc(0, 4), HalfSpace::arc(3, 4)}).size(), 2);
}

}  // namespace vantage
