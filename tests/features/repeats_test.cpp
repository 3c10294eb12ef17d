#include "vantage/features/repeats.h"

#include <gtest/gtest.h>

#include "planted_object.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

planted::Object noisy_object() {
  planted::Object object(400);
  object.noise = 0.2;
  return object;
}

std::vector<int> leaders_of(const std::vector<ImageFeatures>& images) {
  ViewGraph graph(images, all_indices(static_cast<int>(images.size())));
  return find_repeats(graph);
}

TEST(Repeats, ACopyARetakeAndARolledZoomShareTheirViewpointsLeader) {
  std::vector<planted::Shot> shots = planted::shuffled_ring(18, 10);
  shots.push_back(shots[3]);
  shots.push_back(planted::shot_from(0, 10, 95));
  shots.back().focal *= 1.2;
  std::vector<ImageFeatures> images = planted::paintings(noisy_object(), shots);
  images.push_back(planted::paintings(noisy_object(), {planted::shot_from(50, 10)}).front());
  images.push_back(images.back());
  const std::vector<int> leaders = leaders_of(images);
  std::vector<int> viewpoints = all_indices(22);
  viewpoints[18] = 3;
  viewpoints[19] = 0;
  viewpoints[21] = 20;
  for (int view = 0; view < 22; ++view) {
    EXPECT_EQ(viewpoints[leaders[view]], viewpoints[view]) << view;
    EXPECT_EQ(leaders[view], leaders[viewpoints[view]]) << view;
  }
}

TEST(Repeats, ADenseSequenceHasNone) {
  std::vector<planted::Shot> shots;
  for (int view = 0; view < 24; ++view) {
    shots.push_back(planted::shot_from(0.3 * view, 10));
  }
  EXPECT_EQ(leaders_of(planted::paintings(noisy_object(), shots)), all_indices(24));
}

TEST(Repeats, TheSameKeypointsOnOtherPixelsAreNone) {
  const std::vector<planted::Shot> shots = planted::shuffled_ring(18, 10);
  std::vector<ImageFeatures> images = planted::paintings(noisy_object(), shots);
  planted::Object red = noisy_object();
  red.tint = {0.2, 0.2, 1};
  images.push_back(red.painted(shots[3], 18));
  images.push_back(noisy_object().painted(shots[5], 19));
  images.back().thumbnail = images[6].thumbnail;
  EXPECT_EQ(leaders_of(images), all_indices(20));
}

}  // namespace
}  // namespace vantage
