#include "vantage/features/descriptors.h"

#include <gtest/gtest.h>

#include <numeric>

#include "planted_object.h"

namespace vantage {
namespace {

TEST(Descriptors, ProductsEqualThePlainSumsAtEverySize) {
  Random random(1);
  for (const auto& [rows, columns] : {std::pair(1, 1), std::pair(8, 16), std::pair(17, 33)}) {
    std::vector<Descriptor> plain;
    Descriptors left;
    Descriptors right;
    for (int i = 0; i < rows + columns; ++i) {
      plain.push_back(planted::any_descriptor(random));
      (i < rows ? left : right).push_back(plain.back());
    }
    const DotProducts products(left, right);
    for (const Instructions most : {Instructions::kPlain, Instructions::kAvx2}) {
      std::vector<std::int16_t> block(static_cast<size_t>(Descriptors::kBlock) * right.padded_size());
      left.multiply_block(0, right, block.data(), most);
      EXPECT_TRUE(std::equal(block.begin(), block.end(), products.row(0)));
    }
    for (int row = 0; row < rows; ++row) {
      EXPECT_EQ(left[row], plain[row]);
      for (int column = 0; column < columns; ++column) {
        EXPECT_EQ(products.row(row)[column],
                  std::inner_product(plain[row].begin(), plain[row].end(), plain[rows + column].begin(), 0));
      }
    }
  }
}

TEST(Descriptors, NoHistogramOverflowsSixteenBits) {
  for (int filled = 1; filled <= kDescriptorLength; ++filled) {
    std::array<std::uint8_t, kDescriptorLength> histogram{};
    std::fill_n(histogram.begin(), filled, 200);
    Descriptors one;
    one.push_back(root_sift(histogram));
    EXPECT_EQ(DotProducts(one, one).row(0)[0], one.squared_norm(0)) << filled;
  }
}

}  // namespace
}  // namespace vantage
