#include "vantage/visibility/order/arc_search.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "vantage/core/random.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

TEST(ArcSearch, TheErrorEqualsThatOfTheBestOfAllArcs) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const int views = 3 + seed % 9;
    Order order = all_indices(views);
    std::shuffle(order.begin(), order.end(), random.engine());
    Sightings column{all_indices(views)};
    const double density = random.uniform();
    std::erase_if(column[0], [&](int) { return random.uniform() > density; });
    double least = 1e9;
    for (int start = 0; start < views; ++start) {
      for (int length = 0; length <= views; ++length) {
        double error = 0;
        for (int k = 0; k < views; ++k) {
          const bool seen = std::ranges::count(column[0], order[(start + k) % views]) > 0;
          error += k < length ? (seen ? 0 : 0.45) : (seen ? 1 : 0);
        }
        least = std::min(least, error);
      }
    }
    EXPECT_NEAR(arc_error(column, order, 0.45), least, 1e-9) << seed;
  }
}

TEST(ArcSearch, RecoversAPlantedOrderOfShortNoisyArcs) {
  constexpr int kViews = 20;
  Random random(3);
  Order truth = all_indices(kViews);
  std::shuffle(truth.begin(), truth.end(), random.engine());
  SignMatrix matrix(kViews, 400);
  for (int feature = 0; feature < matrix.features(); ++feature) {
    const int start = random.below(kViews);
    const int length = 2 + random.below(4);
    for (int k = 0; k < kViews; ++k) {
      matrix.set(truth[(start + k) % kViews], feature, random.uniform() < (k < length ? 0.7 : 0.04));
    }
  }
  const ArcSearch search = search_arcs(matrix, 0.45, 1);
  EXPECT_EQ(largest_displacement(search.order, truth), 0);
  EXPECT_TRUE(std::ranges::is_sorted(search.errors, std::greater()));
  EXPECT_NEAR(search.errors.back(), arc_error(matrix.sightings(), truth, 0.45), 1e-6);
}

}  // namespace
}  // namespace vantage
