#include "vantage/viewpoints/verdict.h"

#include <fmt/core.h>

#include <algorithm>

namespace vantage {

double total_risk(std::span<const Doubt> doubts) {
  double sound = 1;
  for (const Doubt& doubt : doubts) {
    sound *= 1 - doubt.risk;
  }
  return 1 - sound;
}

std::vector<Reason> judge(std::vector<Doubt> doubts, const std::string& affirmation,
                          std::span<const std::string> names) {
  const bool reliable = total_risk(doubts) < kMostRisk;
  std::vector<Reason> reasons;
  if (reliable) {
    reasons.push_back({"clear_order", affirmation, {}, Verdict::kReliable});
  }
  std::ranges::stable_sort(doubts, std::greater(), &Doubt::risk);
  for (const Doubt& doubt : doubts) {
    const bool is_cause = !reliable && doubt.risk >= std::min(kMostRisk, doubts.front().risk / 2);
    const Verdict allows = doubt.risk >= 1 ? Verdict::kFailed : is_cause ? Verdict::kAmbiguous : Verdict::kReliable;
    const auto name = [&](size_t k) { return k < doubt.views.size() ? names[doubt.views[k]] : std::string(); };
    if (is_cause || doubt.risk == 0) {
      reasons.push_back(
          {doubt.code, fmt::format(fmt::runtime(doubt.text), name(0), name(1), name(2)), doubt.views, allows});
    }
  }
  return reasons;
}

}  // namespace vantage
