#pragma once

#include <span>
#include <string>
#include <vector>

#include "vantage/core/statistics.h"

namespace vantage {

/// From best to worst.
enum class Verdict { kReliable, kAmbiguous, kFailed };

/// What one piece of evidence says against a result. Every stage speaks on this one scale.
struct Doubt {
  /// The probability that the result is wrong for this cause. At 1 it has failed, and at 0 this only describes it.
  double risk = 0;
  std::string code;          ///< weak_link, look_alike, gap, duplicates, ...
  std::string text;          ///< A sentence that a photographer can act on. {0}, {1} and {2} are the first `views`.
  std::vector<int> views{};  ///< The ids of the images that it speaks of.
};

/// A result is reliable while its risks add up to less than this. The fit of a ring's risks counted each wrong result
/// up to twice, so the share of wrong ones among the reliable is far smaller.
inline constexpr double kMostRisk = 0.24;
/// The risk of a sign that is enough for doubt by itself.
inline constexpr double kEvenRisk = 0.5;

/// The probability that any of the doubts comes true.
double total_risk(std::span<const Doubt> doubts);

/// One ground for the verdict, or one piece of advice.
struct Reason {
  std::string code;
  std::string text;
  std::vector<int> views;             ///< The views that it speaks of.
  Verdict allows = Verdict::kFailed;  ///< The best verdict that can stand beside it.
};

/// The doubts that matter and all descriptions, the gravest first, so that the first one's `allows` is the verdict. A
/// reliable result opens with `affirmation`. `names` go by image.
std::vector<Reason> judge(std::vector<Doubt> doubts, const std::string& affirmation,
                          std::span<const std::string> names);

/// From how much more the best rival costs: 0.5 at a tie, and 0.9 at a margin of 0.63.
inline double confidence_of(double margin) { return logistic(3.5 * margin); }

}  // namespace vantage
