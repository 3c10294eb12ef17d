#include <gtest/gtest.h>

#include "vantage/core/angles.h"
#include "vantage/core/error.h"
#include "vantage/core/parallel.h"

namespace vantage {

TEST(Angles, WrapIntoTheirRange) {
  EXPECT_NEAR(wrap_signed(to_radians(350)), to_radians(-10), 1e-12);
  EXPECT_NEAR(wrap_positive(to_radians(-10)), to_radians(350), 1e-12);
  EXPECT_EQ(wrap_positive(-1e-20), 0);
}

TEST(Parallel, MapKeepsTheOrder) {
  EXPECT_EQ(parallel_map(4, [](int i) { return i * i; }), std::vector({0, 1, 4, 9}));
}

TEST(Parallel, AnErrorReachesTheCaller) {
  EXPECT_THROW(parallel_for(4, [](int) { throw InputError("bad"); }), InputError);
}

}  // namespace vantage
