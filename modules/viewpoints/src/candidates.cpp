#include "vantage/viewpoints/candidates.h"

#include <fmt/core.h>

#include <array>
#include <tuple>

namespace vantage {
namespace {

constexpr Proposal kRing{Space::kCircle, Resolution::kWorking};
constexpr Proposal kSphere{Space::kSphere, Resolution::kWorking};
constexpr Proposal kCloseUpSphere{Space::kSphere, Resolution::kCloseUp};
constexpr Proposal kEnlargedRing{Space::kCircle, Resolution::kEnlarged};
constexpr Proposal kCameras{Space::kSphere, Resolution::kScene};

const Candidate* outcome_of(std::span<const Candidate> tried, const Proposal& proposal) {
  const auto found = std::ranges::find(tried, proposal, &Candidate::proposal);
  return found == tried.end() ? nullptr : &*found;
}

}  // namespace

std::optional<Proposal> propose_candidate(std::span<const Candidate> tried, const Prospects& prospects) {
  if (tried.empty()) {
    const Space likely = prospects.plainly_sphere ? Space::kSphere : Space::kCircle;
    return Proposal{prospects.required.value_or(likely), Resolution::kWorking};
  }
  const Candidate& best = tried[choose_candidate(tried)];
  if (best.proposal == kCameras || best.standing == Standing::kSoundRows) {
    return {};
  }
  const bool in_doubt = best.verdict != Verdict::kReliable;
  const bool on_sphere = best.proposal.space == Space::kSphere;
  const bool broken = best.standing == Standing::kBrokenRing;
  const Candidate* sphere = outcome_of(tried, kSphere);
  const bool sphere_is_open = on_sphere ? in_doubt : broken || (sphere != nullptr && sphere->off_circle);
  // A turntable's ring has cameras of its own, and is cheaper to look at again than they are to measure.
  const bool turntable = best.standing == Standing::kWholeRing && best.turntable;
  const auto worth_trying = std::to_array<std::pair<Proposal, bool>>({
      {kRing, best.standing == Standing::kFlatSphere},
      {kCameras, prospects.suits_cameras && !turntable},
      {kSphere, broken || best.off_circle},
      {{Space::kSphere, best.proposal.resolution, true}, best.has_rows},
      {kCloseUpSphere, prospects.spare_pixels && sphere_is_open},
      {kEnlargedRing, prospects.spare_pixels && !on_sphere && in_doubt},
      {kCameras, prospects.suits_cameras && in_doubt},
  });
  for (const auto& [proposal, worth] : worth_trying) {
    if (worth && (proposal == kCameras || prospects.required.value_or(proposal.space) == proposal.space) &&
        outcome_of(tried, proposal) == nullptr) {
      return proposal;
    }
  }
  return {};
}

int choose_candidate(std::span<const Candidate> tried) {
  int best = 0;
  for (int i = 1; i < std::ssize(tried); ++i) {
    if (std::tie(tried[i].standing, tried[i].verdict) <= std::tie(tried[best].standing, tried[best].verdict)) {
      best = i;
    }
  }
  return best;
}

std::string explain_choice(std::span<const Candidate> tried) {
  const Candidate& best = tried[choose_candidate(tried)];
  const char* ground = tried.size() == 1 ? "nothing called for another" : "no other stands as well";
  for (const Candidate& other : tried) {
    if (&other != &best && other.standing == best.standing) {
      ground = other.verdict == best.verdict ? "it saw more pixels than its equal" : "it has the better verdict";
    }
  }
  return fmt::format("The {} was chosen: {}, and {}.", proposal_name(best.proposal), standing_phrase(best.standing),
                     ground);
}

std::string proposal_name(const Proposal& proposal) {
  if (proposal == kCameras) {
    return "reconstruction of the cameras";
  }
  constexpr std::array kResolutions{"at working size", "from close-ups", "at the larger size"};
  return fmt::format("{}{} {}", proposal.space == Space::kCircle ? "circle" : "sphere",
                     proposal.in_rows ? " of rows" : "", kResolutions.at(static_cast<int>(proposal.resolution)));
}

const char* standing_phrase(Standing standing) {
  constexpr std::array kPhrases{"nearly all views have a measured camera",
                                "each row holds together and the rows agree",
                                "the views leave the circle and their rotations agree",
                                "the ring holds together",
                                "most views have a measured camera",
                                "the views leave the circle but may be folded",
                                "the ring does not hold together",
                                "the views do not leave the circle",
                                "too few views have a measured camera"};
  return kPhrases.at(static_cast<int>(standing));
}

}  // namespace vantage
