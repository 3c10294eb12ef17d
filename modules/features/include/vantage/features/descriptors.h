#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace vantage {

inline constexpr int kDescriptorLength = 128;
inline constexpr int kMaxKeypoints = 4096;

/// RootSIFT scaled to this length, so that a component fits 7 bits and, however they round, a dot product 15.
inline constexpr float kDescriptorNorm = 175;
using Descriptor = std::array<std::uint8_t, kDescriptorLength>;

/// RootSIFT (Arandjelovic and Zisserman) from a SIFT histogram.
Descriptor root_sift(std::span<const std::uint8_t, kDescriptorLength> sift);

/// As a share of a descriptor's length.
float descriptor_distance(const Descriptor& a, const Descriptor& b);
/// The same squared, in units of the components.
int squared_distance(const Descriptor& a, const Descriptor& b);

/// Vector instructions, each faster than the last. They are used only if the processor has them.
enum class Instructions { kPlain, kAvx2, kVnni };

/// The descriptors of one image, interleaved in blocks so that one vector instruction serves a whole block.
class Descriptors {
 public:
  static constexpr int kBlock = 16;

  void push_back(const Descriptor& descriptor);
  [[nodiscard]] Descriptor operator[](int index) const;
  [[nodiscard]] int size() const { return static_cast<int>(squared_norms_.size()); }
  [[nodiscard]] int padded_size() const { return static_cast<int>(packed_.size()) / kDescriptorLength; }
  [[nodiscard]] const std::vector<int>& squared_norms() const { return squared_norms_; }
  [[nodiscard]] int squared_norm(int index) const { return squared_norms_[index]; }
  /// The dot products of the block that starts at `first` with all of `columns`, in rows of `columns.padded_size()`.
  void multiply_block(int first, const Descriptors& columns, std::int16_t* out,
                      Instructions most = Instructions::kVnni) const;

 private:
  std::vector<std::uint8_t> packed_;
  std::vector<int> squared_norms_;
};

/// Every dot product between two sets of descriptors. Exact, so the same on every processor.
class DotProducts {
 public:
  DotProducts(const Descriptors& rows, const Descriptors& columns);

  [[nodiscard]] const std::int16_t* row(int index) const { return values_.data() + std::ptrdiff_t{index} * stride_; }

 private:
  int stride_;
  std::vector<std::int16_t> values_;
};

}  // namespace vantage
