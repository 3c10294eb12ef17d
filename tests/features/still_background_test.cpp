#include "vantage/features/still_background.h"

#include <gtest/gtest.h>

#include "planted_object.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Adds the same spots to each picture, round the object. Returns how many keypoints each had before.
std::vector<int> add_wall(std::vector<ImageFeatures>& images, int spots, float sway) {
  std::vector<int> before = each_of(images, &ImageFeatures::size);
  Random hand(6);
  for (ImageFeatures& image : images) {
    const Point shift = sway * Point(std::complex<double>{hand.normal(), hand.normal()});
    Random wall(7);
    for (int spot = 0; spot < spots; ++spot) {
      const double radius = wall.uniform(0.44, 0.5);
      image.keypoints.push_back(
          {Point(std::polar(radius, wall.uniform(0, kTurn))) + shift, 1, std::log(3 * planted::kPixel)});
      image.descriptors.push_back(planted::any_descriptor(wall));
    }
  }
  return before;
}

std::vector<ImageFeatures> turning_object(int spots) {
  return planted::paintings(planted::Object(spots), planted::shuffled_ring(16, 0));
}

TEST(StillBackground, IsDroppedWhetherItStaysWithATripodOrAHand) {
  for (const float sway : {0.0F, 0.02F}) {
    std::vector<ImageFeatures> images = turning_object(600);
    const std::vector<int> before = add_wall(images, 200, sway);
    find_still_keypoints(images, all_indices(16));
    EXPECT_EQ(each_of(images, &ImageFeatures::size), before) << sway;
    for (const ImageFeatures& image : images) {
      EXPECT_EQ(image.background.size(), 200) << sway;
      EXPECT_TRUE(std::ranges::all_of(image.keypoints, [](const Keypoint& one) { return std::abs(one.at) < 0.36; }));
    }
  }
}

TEST(StillBackground, IsOnlyMarkedIfItIsSmallOrTheObjectPlain) {
  for (const auto& [on_object, on_wall] : {std::pair(600, 0), std::pair(600, 8), std::pair(150, 100)}) {
    std::vector<ImageFeatures> images = turning_object(on_object);
    const std::vector<int> before = add_wall(images, on_wall, 0);
    find_still_keypoints(images, all_indices(16));
    for (int view = 0; view < 16; ++view) {
      std::vector<bool> expected(before[view], false);
      expected.resize(before[view] + on_wall, true);
      EXPECT_EQ(each_of(images[view].keypoints, &Keypoint::still), expected) << on_wall;
    }
  }
}

TEST(StillBackground, StaysOutOfACloserLook) {
  std::vector<ImageFeatures> images = planted::photographs(planted::Object(600), {planted::shot_from(0)});
  const int before = add_wall(images, 20, 0).front();
  ImageFeatures& image = images.front();
  for (int i = before; i < image.size(); ++i) {
    image.background.push_back(image.keypoints[i].at + Point(0.01F, -0.01F));
  }
  const Descriptor last = image.descriptors[before - 1];
  drop_known_background(image);
  ASSERT_EQ(image.size(), before);
  EXPECT_EQ(image.descriptors[before - 1], last);
}

}  // namespace
}  // namespace vantage
