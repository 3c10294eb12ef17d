#include <gtest/gtest.h>

#include "nearest.h"
#include "planted_object.h"
#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

using planted::Photograph;
using planted::shot_from;

std::vector<Match> true_matches(const Photograph& a, const Photograph& b) {
  std::vector<Match> matches;
  for (int i = 0; i < a.image.size(); ++i) {
    if (const auto found = std::ranges::find(b.spots, a.spots[i]); found != b.spots.end()) {
      matches.push_back({static_cast<std::uint16_t>(i), static_cast<std::uint16_t>(found - b.spots.begin())});
    }
  }
  return matches;
}

std::ptrdiff_t count_right(const Photograph& a, const Photograph& b, std::span<const Match> matches) {
  return std::ranges::count_if(matches, [&](const Match& match) { return a.spots[match.a] == b.spots[match.b]; });
}

/// Sends every third match to some other keypoint.
std::vector<Match> partly_false(std::vector<Match> matches, int keypoints) {
  Random random(6);
  for (size_t i = 0; i < matches.size(); i += 3) {
    matches[i].b = static_cast<std::uint16_t>((matches[i].b + 1 + random.below(keypoints - 1)) % keypoints);
  }
  return matches;
}

TEST(Matching, MutualNearestAreThoseOfBruteForce) {
  Random random(2);
  ImageFeatures a;
  ImageFeatures b;
  for (int i = 0; i < 37; ++i) {
    a.descriptors.push_back(planted::any_descriptor(random));
  }
  // Some of a's have several blurred copies, and some none.
  for (int i = 0; i < 50; ++i) {
    Descriptor copy = a.descriptors[random.below(a.size())];
    for (int k = 0; k < 2 * i; ++k) {
      copy[random.below(kDescriptorLength)] /= 2;
    }
    b.descriptors.push_back(copy);
  }
  const auto distance = [&](int i, int j) { return descriptor_distance(a.descriptors[i], b.descriptors[j]); };
  const std::vector<Match> matches = mutual_nearest(a, b, kFreeCamera);
  int clear = 0;
  for (int i = 0; i < a.size(); ++i) {
    const std::vector<int> nearest = best_of(all_indices(b.size()), 2, [&](int j) { return -distance(i, j); });
    const bool mutual = best_of(all_indices(a.size()), 1, [&](int k) { return -distance(k, nearest[0]); })[0] == i;
    const auto found = std::ranges::find(matches, i, &Match::a);
    if (found != matches.end()) {
      EXPECT_TRUE(mutual);
      EXPECT_EQ(found->b, nearest[0]);
      EXPECT_NEAR(found->distance, distance(i, nearest[0]), 0.01);
    }
    if (mutual && distance(i, nearest[0]) < std::min(0.4F, 0.8F * distance(i, nearest[1]))) {
      EXPECT_NE(found, matches.end()) << i;
      ++clear;
    }
  }
  EXPECT_GT(clear, 15);
}

TEST(Matching, FindsTheSharedSpotsUnderEachCameraMotion) {
  const planted::Object object(500);
  planted::Shot rolled_and_zoomed = shot_from(12, 0, 115);
  rolled_and_zoomed.focal *= 0.8;
  rolled_and_zoomed.translation.x() = 0.3;
  const Photograph a = object.photograph(shot_from(0));
  for (const auto& [motion, shot] :
       {std::pair(kFreeCamera, rolled_and_zoomed), std::pair(CameraMotion(), rolled_and_zoomed),
        std::pair(CameraMotion{.fixed = true}, shot_from(12))}) {
    const Photograph b = object.photograph(shot);
    const std::vector<Match> matches = match_views(a.image, b.image, motion);
    EXPECT_EQ(count_right(a, b, matches), std::ssize(matches));
    // A free camera's match needs neighbours, which a spot at the rim may lack.
    EXPECT_GE(matches.size(), (motion.free ? 0.9 : 1) * true_matches(a, b).size());
  }
}

TEST(Matching, AFixedCameraTellsEqualSpotsApartByTheirPlace) {
  planted::Object object(200);
  for (size_t i = 0; i < object.spots.size(); ++i) {
    object.spots[i].look = object.spots[i % 4].look;
  }
  const Photograph a = object.photograph(shot_from(0));
  const Photograph b = object.photograph(shot_from(8));
  EXPECT_EQ(count_right(a, b, match_views(a.image, b.image, {.fixed = true})), std::ssize(true_matches(a, b)));
  EXPECT_TRUE(match_views(a.image, b.image, kFreeCamera).empty());
}

TEST(Matching, TheSameSpotsInOtherPlacesAndABlankPictureGiveNothing) {
  const planted::Object object(300);
  planted::Object jumbled(300, 9);
  for (size_t i = 0; i < object.spots.size(); ++i) {
    jumbled.spots[i].look = object.spots[i].look;
  }
  const ImageFeatures a = object.photograph(shot_from(0)).image;
  EXPECT_TRUE(match_views(a, jumbled.photograph(shot_from(0)).image, kFreeCamera).empty());
  for (const CameraMotion& motion : {kFreeCamera, CameraMotion(), CameraMotion{.fixed = true}}) {
    EXPECT_TRUE(match_views(a, {}, motion).empty());
    EXPECT_TRUE(match_views({}, a, motion).empty());
  }
}

TEST(Matching, SimilarityFallsFromOneAsTheObjectTurns) {
  const planted::Object object(500);
  const ImageFeatures a = object.photograph(shot_from(0)).image;
  const auto likeness = [&](double degrees) {
    const ImageFeatures b = object.photograph(shot_from(degrees)).image;
    return similarity(a, b, match_views(a, b, {.fixed = true}));
  };
  EXPECT_NEAR(likeness(0), 1, 0.02);
  EXPECT_GT(likeness(10), likeness(20));
  EXPECT_GT(likeness(20), likeness(40));
  EXPECT_EQ(likeness(180), 0);
}

TEST(Alignment, IsFoundAmongFalseMatchesAndLeavesNoParallax) {
  const planted::Object object(300);
  const Photograph a = object.photograph(shot_from(0));
  const Alignment truth{std::polar(0.8F, 2.0F), {0.1F, -0.05F}};
  Photograph b = a;
  for (Keypoint& keypoint : b.image.keypoints) {
    keypoint = {truth(keypoint.at), keypoint.direction * std::polar(1.0F, 2.0F), keypoint.log_size + std::log(0.8F)};
  }
  const Alignment found = fit_alignment(a.image, b.image, partly_false(true_matches(a, b), b.image.size()));
  EXPECT_LT(std::abs(found.spin - truth.spin), 0.005);
  EXPECT_LT(std::abs(found.shift - truth.shift), 0.002);
  EXPECT_LT(parallax(a.image, b.image, true_matches(a, b)), 0.01);

  const Photograph turned = object.photograph(shot_from(5));
  EXPECT_GT(parallax(a.image, turned.image, true_matches(a, turned)), kInlierDeviations);
  EXPECT_TRUE(std::isinf(parallax(a.image, turned.image, {})));
}

TEST(Epipolar, KeepsTheTrueMatchesAndFindsTheAxisThroughLongAndWideLenses) {
  planted::Object object(500);
  object.noise = 0.2;
  for (const double focal : {8.0, 0.8}) {
    const Photograph a = object.photograph(shot_from(0, 0, 20, focal), 1);
    const Photograph b = object.photograph(shot_from(20, 0, 135, focal), 2);
    const std::vector<Match> matches = partly_false(true_matches(a, b), b.image.size());
    const Epipolar fit = fit_epipolar(a.image, b.image, matches);
    const auto right = count_right(a, b, fit.inliers);
    EXPECT_EQ(right, count_right(a, b, matches)) << focal;
    EXPECT_LE(std::ssize(fit.inliers) - right, 2) << focal;
    // A false match that happens to lie on its line has much leverage, so the axis is judged without any.
    const Epipolar clean = fit_epipolar(a.image, b.image, true_matches(a, b));
    EXPECT_NEAR(std::remainder(to_degrees(std::arg(clean.axis_a)) - 110, 180), 0, 1) << focal;
    EXPECT_NEAR(to_degrees(std::arg(clean.axis_b / clean.axis_a)), 115, 1) << focal;
    EXPECT_GT(clean.relief, 5) << focal;
    EXPECT_TRUE(fit_epipolar(a.image, b.image, std::span(matches).first(5)).inliers.empty());
  }
}

TEST(Epipolar, AFlatObjectHasNoRelief) {
  planted::Object card(500);
  card.noise = 0.3;
  for (planted::Spot& spot : card.spots) {
    spot.position.x() = 0;
  }
  const Photograph a = card.photograph(shot_from(0), 1);
  const Photograph b = card.photograph(shot_from(20), 2);
  EXPECT_NEAR(fit_epipolar(a.image, b.image, true_matches(a, b)).relief, 1, 0.5);
}

}  // namespace
}  // namespace vantage
