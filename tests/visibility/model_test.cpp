#include "vantage/visibility/model.h"

#include <gtest/gtest.h>

#include "vantage/core/angles.h"
#include "vantage/visibility/fit_features.h"
#include "vantage/visibility/planted.h"

namespace vantage {
namespace {

double cost_of(const HalfSpace& feature, const std::vector<Viewpoint>& viewpoints, Bits seen, double miss_price) {
  double cost = 0;
  for (int i = 0; i < static_cast<int>(viewpoints.size()); ++i) {
    if (feature.contains(viewpoints[i]) != test_bit(seen, i)) {
      cost += test_bit(seen, i) ? 1 : miss_price;
    }
  }
  return cost;
}

}  // namespace

TEST(SignMatrix, RowsColumnsAndSelectionsAgree) {
  Random random(1);
  const VisibilityModel model = plant_model({.views = 70, .features = 131}, random);
  const SignMatrix matrix = predict(model);
  for (int i = 0; i < 70; ++i) {
    for (int j = 0; j < 131; ++j) {
      ASSERT_EQ(matrix.get(i, j), model.viewpoints[i].dot(model.features[j].normal) > model.features[j].threshold);
      ASSERT_EQ(test_bit(matrix.column(j), i), matrix.get(i, j));
    }
  }
  EXPECT_EQ(SignMatrix(70, matrix.sightings()), matrix);
  const std::vector views{69, 3, 3};
  const std::vector features{130, 0, 64, 5};
  const SignMatrix part = matrix.select(views, features);
  for (int k = 0; k < 12; ++k) {
    EXPECT_EQ(part.get(k / 4, k % 4), matrix.get(views[k / 4], features[k % 4]));
  }
}

TEST(Model, ViewpointsThatSeeTheSameShareACell) {
  const VisibilityModel model{
      Space::kCircle, {viewpoint_at(2), viewpoint_at(0.5), viewpoint_at(4), viewpoint_at(0.9)}, {HalfSpace::arc(0, 1)}};
  EXPECT_EQ(row_classes(predict(model)), std::vector({0, 1, 0, 1}));
}

TEST(FitFeatures, ArcsMatchBruteForceWithTiedAngles) {
  constexpr int kSlots = 9;
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<Viewpoint> viewpoints(1 + random.below(14));
    for (Viewpoint& v : viewpoints) {
      v = viewpoint_at(random.below(kSlots + 1) * kTurn / kSlots);
    }
    const double price = random.uniform(0.1, 2);
    const SignMatrix seen = add_noise(SignMatrix(static_cast<int>(viewpoints.size()), 10), random.uniform(), random);
    const auto arcs = fit_features(Space::kCircle, viewpoints, seen.sightings(), price);
    for (int j = 0; j < seen.features(); ++j) {
      double best = cost_of(HalfSpace::nowhere(), viewpoints, seen.column(j), price);
      for (int start = 0; start < kSlots; ++start) {
        for (int length = 1; length <= kSlots; ++length) {
          const HalfSpace arc = HalfSpace::arc((start - 0.5) * kTurn / kSlots, length * kTurn / kSlots);
          best = std::min(best, cost_of(arc, viewpoints, seen.column(j), price));
        }
      }
      ASSERT_NEAR(cost_of(arcs[j], viewpoints, seen.column(j), price), best, 1e-9);
    }
  }
}

TEST(FitFeatures, DiscsComeCloseToThePlantedOnes) {
  for (const double radius : {12, 40, 130}) {
    Random random(3);
    const VisibilityModel model = plant_model({Space::kSphere, 300, 200, radius / 2, radius}, random);
    const SignMatrix clean = predict(model);
    const SignMatrix noisy = add_noise(clean, radius / 1000, random);
    const SignMatrix fitted = predict(model.viewpoints, fit_features(model.space, model.viewpoints, noisy.sightings()));
    EXPECT_LT(hamming_distance(fitted, noisy), 1.05 * hamming_distance(clean, noisy)) << radius;
  }
}

}  // namespace vantage
