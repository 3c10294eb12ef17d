#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace vantage {

/// A row or column of a sign matrix. Entry i is bit i % 64 of word i / 64; the bits past the end are zero.
using Bits = std::span<const std::uint64_t>;

/// Per feature, the views that saw it, each at most once and in any order.
using Sightings = std::vector<std::vector<int>>;

constexpr std::size_t words_for(int bits) { return (static_cast<std::size_t>(bits) + 63) / 64; }
inline bool test_bit(Bits bits, int i) { return ((bits[i / 64] >> (i % 64)) & 1U) != 0; }
inline void set_bit(std::span<std::uint64_t> bits, int i, bool on = true) {
  bits[i / 64] = (bits[i / 64] & ~(1ULL << (i % 64))) | (static_cast<std::uint64_t>(on) << (i % 64));
}

/// Calls `visit` with the index of each set bit, in rising order.
template <typename Visit>
void for_each_bit(Bits bits, const Visit& visit) {
  for (std::size_t w = 0; w < bits.size(); ++w) {
    for (std::uint64_t word = bits[w]; word != 0; word &= word - 1) {
      visit(static_cast<int>(w * 64) + std::countr_zero(word));
    }
  }
}

int count_bits(Bits bits);
int hamming_distance(Bits a, Bits b);

/// Which features (columns) were seen in which views (rows): the paper's M, with true for +1.
/// The bits are kept both by row and by column, so `set` is not safe across threads.
class SignMatrix {
 public:
  SignMatrix() = default;
  /// Nothing seen.
  SignMatrix(int views, int features);
  /// From rows of `words_for(features)` words each.
  SignMatrix(int views, int features, std::vector<std::uint64_t> rows);
  SignMatrix(int views, const Sightings& sightings);

  [[nodiscard]] int views() const { return views_; }
  [[nodiscard]] int features() const { return features_; }
  [[nodiscard]] std::int64_t entries() const { return static_cast<std::int64_t>(views_) * features_; }
  /// How many entries are +1.
  [[nodiscard]] int seen() const { return count_bits(rows_); }
  [[nodiscard]] bool get(int view, int feature) const { return test_bit(row(view), feature); }
  void set(int view, int feature, bool seen = true);

  [[nodiscard]] Bits row(int view) const { return {rows_.data() + view * words_for(features_), words_for(features_)}; }
  [[nodiscard]] Bits column(int feature) const {
    return {columns_.data() + feature * words_for(views_), words_for(views_)};
  }

  [[nodiscard]] Sightings sightings() const;
  /// The given rows and columns, in the given order.
  [[nodiscard]] SignMatrix select(std::span<const int> views, std::span<const int> features) const;

  bool operator==(const SignMatrix&) const = default;

 private:
  int views_ = 0;
  int features_ = 0;
  std::vector<std::uint64_t> rows_;
  std::vector<std::uint64_t> columns_;
};

/// The number of entries in which two matrices of one size differ: the paper's error (section 5.1).
std::int64_t hamming_distance(const SignMatrix& a, const SignMatrix& b);

/// A number per row, equal for equal rows, counted from 0 in order of first appearance.
std::vector<int> row_classes(const SignMatrix& matrix);

}  // namespace vantage
