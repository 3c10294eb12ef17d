#include "vantage/visibility/sign_matrix.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "vantage/core/vectorize.h"

namespace vantage {
namespace {

using BitBlock = std::array<std::uint64_t, 64>;

/// Swaps the off-diagonal quarters of ever smaller squares.
void transpose_block(BitBlock& block) {
  std::uint64_t mask = 0xFFFFFFFFULL;
  for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
    for (int k = 0; k < 64; k = (k + half + 1) & ~half) {
      const std::uint64_t swapped = ((block[k] >> half) ^ block[k + half]) & mask;
      block[k] ^= swapped << half;
      block[k + half] ^= swapped;
    }
  }
}

std::vector<std::uint64_t> transpose_bits(const std::vector<std::uint64_t>& bits, int height, int width) {
  const std::size_t across = words_for(width);
  const std::size_t down = words_for(height);
  std::vector<std::uint64_t> result(down * width);
  for (std::size_t y = 0; y < down; ++y) {
    for (std::size_t x = 0; x < across; ++x) {
      BitBlock block{};
      for (std::size_t k = 0; k < std::min<std::size_t>(64, height - y * 64); ++k) {
        block[k] = bits[(y * 64 + k) * across + x];
      }
      transpose_block(block);
      for (std::size_t k = 0; k < std::min<std::size_t>(64, width - x * 64); ++k) {
        result[(x * 64 + k) * down + y] = block[k];
      }
    }
  }
  return result;
}

VANTAGE_VECTORIZE int count_ones(Bits bits) {
  int count = 0;
  for (const std::uint64_t word : bits) {
    count += std::popcount(word);
  }
  return count;
}

VANTAGE_VECTORIZE int count_differences(const std::uint64_t* a, const std::uint64_t* b, std::size_t words) {
  int count = 0;
  for (std::size_t w = 0; w < words; ++w) {
    count += std::popcount(a[w] ^ b[w]);
  }
  return count;
}

}  // namespace

int count_bits(Bits bits) { return count_ones(bits); }

int hamming_distance(Bits a, Bits b) { return count_differences(a.data(), b.data(), a.size()); }

SignMatrix::SignMatrix(int views, int features)
    : views_(views), features_(features), rows_(views * words_for(features)), columns_(features * words_for(views)) {}

SignMatrix::SignMatrix(int views, int features, std::vector<std::uint64_t> rows)
    : views_(views), features_(features), rows_(std::move(rows)), columns_(transpose_bits(rows_, views, features)) {}

SignMatrix::SignMatrix(int views, const Sightings& sightings) : SignMatrix(views, static_cast<int>(sightings.size())) {
  for (int feature = 0; feature < features_; ++feature) {
    for (const int view : sightings[feature]) {
      set(view, feature);
    }
  }
}

void SignMatrix::set(int view, int feature, bool seen) {
  set_bit(std::span(rows_).subspan(view * words_for(features_)), feature, seen);
  set_bit(std::span(columns_).subspan(feature * words_for(views_)), view, seen);
}

Sightings SignMatrix::sightings() const {
  Sightings result(features_);
  for (int feature = 0; feature < features_; ++feature) {
    result[feature].reserve(count_bits(column(feature)));
    for_each_bit(column(feature), [&](int view) { result[feature].push_back(view); });
  }
  return result;
}

SignMatrix SignMatrix::select(std::span<const int> views, std::span<const int> features) const {
  const auto height = static_cast<int>(views.size());
  const auto width = static_cast<int>(features.size());
  std::vector<std::uint64_t> columns;
  for (const int feature : features) {
    columns.insert(columns.end(), column(feature).begin(), column(feature).end());
  }
  const std::vector<std::uint64_t> narrow = transpose_bits(columns, width, views_);
  std::vector<std::uint64_t> rows;
  for (const int view : views) {
    const Bits kept = Bits(narrow).subspan(view * words_for(width), words_for(width));
    rows.insert(rows.end(), kept.begin(), kept.end());
  }
  return {height, width, std::move(rows)};
}

std::int64_t hamming_distance(const SignMatrix& a, const SignMatrix& b) {
  std::int64_t distance = 0;
  for (int view = 0; view < a.views(); ++view) {
    distance += hamming_distance(a.row(view), b.row(view));
  }
  return distance;
}

std::vector<int> row_classes(const SignMatrix& matrix) {
  std::unordered_map<std::string_view, int> known;
  std::vector<int> classes(matrix.views());
  for (int view = 0; view < matrix.views(); ++view) {
    const std::string_view bytes(reinterpret_cast<const char*>(matrix.row(view).data()), matrix.row(view).size_bytes());
    classes[view] = known.try_emplace(bytes, static_cast<int>(known.size())).first->second;
  }
  return classes;
}

}  // namespace vantage
