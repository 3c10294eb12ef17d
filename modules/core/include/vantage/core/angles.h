#pragma once

#include <cmath>
#include <numbers>

namespace vantage {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTurn = 2 * kPi;

constexpr double to_radians(double degrees) { return degrees * kPi / 180; }
constexpr double to_degrees(double radians) { return radians * 180 / kPi; }

/// The same direction in [-pi, pi].
inline double wrap_signed(double radians) { return radians - kTurn * std::rint(radians / kTurn); }

/// The same direction in [0, 2 pi).
inline double wrap_positive(double radians) {
  const double wrapped = radians - kTurn * std::floor(radians / kTurn);
  return wrapped >= 0 && wrapped < kTurn ? wrapped : 0;
}

}  // namespace vantage
