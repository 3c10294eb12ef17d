#pragma once

#include <cstdint>
#include <random>

namespace vantage {

/// A seeded generator that is passed around, never global. Parallel work takes one `stream` per item.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : engine_(seed * 0x9E3779B97F4A7C15ULL + stream) {}

  /// 0 <= result < count.
  int below(int count) { return std::uniform_int_distribution<int>(0, count - 1)(engine_); }
  double uniform(double least = 0, double most = 1) { return std::uniform_real_distribution(least, most)(engine_); }
  double normal() { return normal_(engine_); }
  std::mt19937_64& engine() { return engine_; }

 private:
  std::mt19937_64 engine_;
  std::normal_distribution<double> normal_;
};

}  // namespace vantage
