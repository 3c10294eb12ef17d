#include "vantage/features/descriptors.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace vantage {
namespace {

/// A block holds this many components of each of its descriptors, then the next as many, and so on.
constexpr int kGroup = 4;
constexpr int kGroupStride = kGroup * Descriptors::kBlock;
constexpr int kBlockBytes = Descriptors::kBlock * kDescriptorLength;

/// The products of one block of descriptors with another.
void multiply_blocks(const std::uint8_t* rows, const std::uint8_t* columns, std::int16_t* out, std::ptrdiff_t stride) {
  for (int row = 0; row < Descriptors::kBlock; ++row) {
    std::array<std::int16_t, kGroupStride> sums{};
    for (int at = 0; at < kBlockBytes; at += kGroupStride) {
      for (int i = 0; i < kGroupStride; ++i) {
        sums[i] = static_cast<std::int16_t>(sums[i] + rows[at + kGroup * row + i % kGroup] * columns[at + i]);
      }
    }
    for (int column = 0; column < Descriptors::kBlock; ++column) {
      out[row * stride + column] = std::reduce(&sums[kGroup * column], &sums[kGroup * column] + kGroup);
    }
  }
}

#ifdef __x86_64__
// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would drop the vector types' alignment.

int group_at(const std::uint8_t* components) {
  int group = 0;
  std::memcpy(&group, components, sizeof group);
  return group;
}

[[gnu::target("avx2")]] void multiply_blocks_avx2(const std::uint8_t* rows, const std::uint8_t* columns,
                                                  std::int16_t* out, std::ptrdiff_t stride) {
  constexpr int kRowsAtOnce = 4;  // As many as the registers hold.
  for (int first = 0; first < Descriptors::kBlock; first += kRowsAtOnce) {
    __m256i sums[kRowsAtOnce][2] = {};
    for (int at = 0; at < kBlockBytes; at += kGroupStride) {
      for (int row = 0; row < kRowsAtOnce; ++row) {
        const __m256i own = _mm256_set1_epi32(group_at(&rows[at + kGroup * (first + row)]));
        for (int half = 0; half < 2; ++half) {
          const __m256i others = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(columns + at) + half);
          sums[row][half] = _mm256_add_epi16(sums[row][half], _mm256_maddubs_epi16(others, own));
        }
      }
    }
    for (int row = 0; row < kRowsAtOnce; ++row) {
      _mm256_storeu_si256(
          reinterpret_cast<__m256i*>(out + (first + row) * stride),
          _mm256_permute4x64_epi64(_mm256_hadd_epi16(sums[row][0], sums[row][1]), _MM_SHUFFLE(3, 1, 2, 0)));
    }
  }
}

[[gnu::target("avx512f,avx512vnni")]] void multiply_blocks_vnni(const std::uint8_t* rows, const std::uint8_t* columns,
                                                                std::int16_t* out, std::ptrdiff_t stride) {
  __m512i sums[Descriptors::kBlock] = {};
  for (int at = 0; at < kBlockBytes; at += kGroupStride) {
    const __m512i others = _mm512_loadu_si512(columns + at);
#pragma GCC unroll 16
    for (int row = 0; row < Descriptors::kBlock; ++row) {
      sums[row] = _mm512_dpbusd_epi32(sums[row], others, _mm512_set1_epi32(group_at(&rows[at + kGroup * row])));
    }
  }
#pragma GCC unroll 16
  for (int row = 0; row < Descriptors::kBlock; ++row) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + row * stride), _mm512_maskz_cvtepi32_epi16(0xFFFF, sums[row]));
  }
}

// NOLINTEND(modernize-avoid-c-arrays)
#endif

auto block_product([[maybe_unused]] Instructions instructions) {
#ifdef __x86_64__
  if (instructions >= Instructions::kVnni && __builtin_cpu_supports("avx512vnni")) {
    return multiply_blocks_vnni;
  }
  if (instructions >= Instructions::kAvx2 && __builtin_cpu_supports("avx2")) {
    return multiply_blocks_avx2;
  }
#endif
  return multiply_blocks;
}

/// Where the group of components that starts with `component` is kept.
int group_offset(int index, int component) {
  return index / Descriptors::kBlock * kBlockBytes + component * Descriptors::kBlock +
         index % Descriptors::kBlock * kGroup;
}

}  // namespace

Descriptor root_sift(std::span<const std::uint8_t, kDescriptorLength> sift) {
  const float total = static_cast<float>(std::max(1, std::accumulate(sift.begin(), sift.end(), 0)));
  Descriptor descriptor;
  std::transform(sift.begin(), sift.end(), descriptor.begin(), [&](std::uint8_t count) {
    return static_cast<std::uint8_t>(
        std::min(127.5F, kDescriptorNorm * std::sqrt(static_cast<float>(count) / total) + 0.5F));
  });
  return descriptor;
}

int squared_distance(const Descriptor& a, const Descriptor& b) {
  int sum = 0;
  for (int k = 0; k < kDescriptorLength; ++k) {
    const auto difference = static_cast<std::int16_t>(a[k] - b[k]);
    sum += difference * difference;
  }
  return sum;
}

float descriptor_distance(const Descriptor& a, const Descriptor& b) {
  return std::sqrt(static_cast<float>(squared_distance(a, b))) / kDescriptorNorm;
}

void Descriptors::push_back(const Descriptor& descriptor) {
  if (size() == padded_size()) {
    packed_.resize(packed_.size() + kBlockBytes);
  }
  for (int k = 0; k < kDescriptorLength; k += kGroup) {
    std::copy_n(&descriptor[k], kGroup, &packed_[group_offset(size(), k)]);
  }
  squared_norms_.push_back(std::inner_product(descriptor.begin(), descriptor.end(), descriptor.begin(), 0));
}

Descriptor Descriptors::operator[](int index) const {
  Descriptor descriptor;
  for (int k = 0; k < kDescriptorLength; k += kGroup) {
    std::copy_n(&packed_[group_offset(index, k)], kGroup, &descriptor[k]);
  }
  return descriptor;
}

void Descriptors::multiply_block(int first, const Descriptors& columns, std::int16_t* out, Instructions most) const {
  const auto multiply = block_product(most);
  for (int column = 0; column < columns.size(); column += kBlock) {
    multiply(&packed_[group_offset(first, 0)], &columns.packed_[group_offset(column, 0)], out + column,
             columns.padded_size());
  }
}

DotProducts::DotProducts(const Descriptors& rows, const Descriptors& columns)
    : stride_(columns.padded_size()), values_(static_cast<size_t>(rows.padded_size()) * stride_) {
  for (int row = 0; row < rows.size(); row += Descriptors::kBlock) {
    rows.multiply_block(row, columns, values_.data() + std::ptrdiff_t{row} * stride_);
  }
}

}  // namespace vantage
