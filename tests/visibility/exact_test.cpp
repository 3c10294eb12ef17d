#include "vantage/visibility/exact.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "vantage/core/sequences.h"
#include "vantage/visibility/inference.h"
#include "vantage/visibility/planted.h"

namespace vantage {
namespace {

/// Whether the unplaced rows can follow the placed ones so that no column changes more than twice round the circle.
bool can_close_circle(std::vector<unsigned>& rows, std::size_t placed, unsigned once, unsigned twice) {
  if (placed == rows.size()) {
    return true;
  }
  for (std::size_t k = placed; k < rows.size(); ++k) {
    std::swap(rows[placed], rows[k]);
    const unsigned changes = rows[placed - 1] ^ rows[placed];
    const bool closed =
        (changes & twice) == 0 && can_close_circle(rows, placed + 1, once | changes, twice | (once & changes));
    std::swap(rows[placed], rows[k]);
    if (closed) {
      return true;
    }
  }
  return false;
}

bool brute_force(const SignMatrix& matrix, Arrangement kind) {
  std::set<unsigned> distinct;
  for (int i = 0; i < matrix.views(); ++i) {
    distinct.insert(matrix.row(i)[0]);
    if (kind == Arrangement::kCentral) {
      distinct.insert(matrix.row(i)[0] ^ ((1U << matrix.features()) - 1));
    }
  }
  std::vector<unsigned> rows(distinct.begin(), distinct.end());
  return can_close_circle(rows, 1, 0, 0);
}

SignMatrix shuffled(const SignMatrix& matrix, Random& random) {
  std::vector<int> views = all_indices(matrix.views());
  std::vector<int> features = all_indices(matrix.features());
  std::ranges::shuffle(views, random.engine());
  std::ranges::shuffle(features, random.engine());
  return matrix.select(views, features);
}

void expect_witness(const SignMatrix& matrix, Arrangement kind) {
  const auto model = realise_on_circle(matrix, kind);
  ASSERT_TRUE(model);
  ASSERT_EQ(predict(*model), matrix);
  EXPECT_TRUE(minimal_conflict(matrix, kind).views.empty());
  if (kind == Arrangement::kCentral) {  // Section 4.1: the two ends of each feature are n places apart.
    const std::vector<ArcEnd> ends = arc_ends(model->features);
    ASSERT_EQ(ends.size(), 2 * matrix.features());
    for (int j = 0; j < matrix.features(); ++j) {
      EXPECT_EQ(model->features[j].threshold, 0);
      EXPECT_EQ(ends[j].feature, ends[j + matrix.features()].feature);
    }
  }
}

void expect_minimal_conflict(const SignMatrix& matrix, Arrangement kind) {
  ASSERT_FALSE(realise_on_circle(matrix, kind));
  const Conflict conflict = minimal_conflict(matrix, kind);
  ASSERT_LE(conflict.features.size(), 12);
  EXPECT_FALSE(brute_force(matrix.select(conflict.views, conflict.features), kind));
  for (const auto side : {&Conflict::views, &Conflict::features}) {
    for (const int dropped : conflict.*side) {
      Conflict less = conflict;
      std::erase(less.*side, dropped);
      EXPECT_TRUE(brute_force(matrix.select(less.views, less.features), kind));
    }
  }
}

}  // namespace

TEST(Exact, AgreesWithBruteForceInAnyOrder) {
  Random random(1);
  for (const Arrangement kind : {Arrangement::kGeneral, Arrangement::kCentral}) {
    int realisable = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      const SignMatrix empty(1 + random.below(kind == Arrangement::kCentral ? 6 : 9), 1 + random.below(9));
      const SignMatrix matrix = add_noise(empty, random.uniform(0.1, 0.9), random);
      const bool possible = brute_force(matrix, kind);
      realisable += static_cast<int>(possible);
      for (const SignMatrix& one : {matrix, shuffled(matrix, random)}) {
        ASSERT_NO_FATAL_FAILURE((possible ? expect_witness : expect_minimal_conflict)(one, kind));
      }
    }
    EXPECT_GT(realisable, 500);
    EXPECT_LT(realisable, 1700);
  }
}

TEST(Exact, RealisesPlantedModelsWithManyComponents) {
  Random random(2);
  for (int trial = 0; trial < 300; ++trial) {
    const int views = 1 + random.below(150);
    const int features = 1 + random.below(trial % 2 == 0 ? 12 : 150);
    const double widest = random.uniform(2, 180);
    expect_witness(predict(plant_model({Space::kCircle, views, features, 0, widest}, random)), Arrangement::kGeneral);
    expect_witness(predict(plant_model({Space::kCircle, views, features, 90, 90}, random)), Arrangement::kCentral);
  }
}

TEST(Exact, FindsASmallConflictForOneWrongEntry) {
  Random random(3);
  for (const auto& [kind, radius] : {std::pair(Arrangement::kGeneral, 15.0), {Arrangement::kCentral, 90.0}}) {
    const VisibilityModel model = plant_model({Space::kCircle, 400, 500, radius, radius}, random);
    SignMatrix matrix = predict(model);
    const auto farthest =
        std::ranges::min_element(model.features, {}, [&](const HalfSpace& f) { return f.depth(model.viewpoints[7]); });
    matrix.set(7, static_cast<int>(farthest - model.features.begin()));
    expect_minimal_conflict(matrix, kind);
  }
}

TEST(Exact, AClosedChainLeavesNoRoomForABlindView) {
  constexpr int kLinks = 70;
  Sightings links;
  for (int j = 0; j < kLinks; ++j) {
    links.push_back({j, (j + 1) % kLinks});
  }
  expect_witness(SignMatrix(kLinks, links), Arrangement::kGeneral);
  const Conflict conflict = minimal_conflict(SignMatrix(kLinks + 1, links));
  EXPECT_EQ(conflict.views, all_indices(kLinks + 1));
  EXPECT_EQ(conflict.features, all_indices(kLinks));
}

}  // namespace vantage
