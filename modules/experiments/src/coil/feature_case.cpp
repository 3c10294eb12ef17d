#include "feature_case.h"

#include <algorithm>
#include <complex>
#include <set>

#include "vantage/core/angles.h"
#include "vantage/results/errors.h"

namespace vantage {
namespace {

/// Fewer correct detections than this do not show that a feature is a point of the surface.
constexpr int kLeastCorrect = 4;
/// Degrees from their middle within which the correct detections must lie to be on one side.
constexpr double kHalfSide = 60;
/// Degrees from that middle beyond which a view shows the other side.
constexpr double kFarSide = 90;
/// A point on a turntable keeps its height and moves smoothly: between detections, by at most this share of the image.
constexpr float kMostRise = 0.03F;
constexpr float kMostShift = 0.2F;
/// The paper speaks of several false detections.
constexpr int kLeastSpurious = 2;

std::vector<FeatureCase> cases_of(const Result& result) {
  std::vector<FeatureCase> cases;
  for (const FeatureResult& feature : result.features) {
    cases.push_back({.feature = static_cast<int>(cases.size()), .correct = feature.detections});
  }
  for (const Inconsistency& error : result.errors) {
    FeatureCase& found = cases[error.feature];
    if (error.kind != ErrorKind::kMisplaced) {
      (error.kind == ErrorKind::kMissed ? found.missed : found.spurious).push_back({error.view, error.at});
    }
    std::erase_if(found.correct, [&](const Detection& detection) { return detection.view == error.view; });
  }
  return cases;
}

/// Sorts the views and counts the errors that the truth confirms. False unless the feature is a point on one side.
bool check_against_truth(FeatureCase& found, const Result& result) {
  const auto direction = [&](const Detection& mark) {
    return std::polar(1.0, to_radians(result.views[mark.view].true_angle.value_or(0)));
  };
  std::complex<double> middle;
  for (const Detection& mark : found.correct) {
    middle += direction(mark);
  }
  const auto offset = [&](const Detection& mark) { return to_degrees(std::arg(direction(mark) * std::conj(middle))); };
  for (std::vector<Detection>* marks : {&found.correct, &found.missed, &found.spurious}) {
    std::ranges::sort(*marks, {}, offset);
  }
  const double first = offset(found.correct.front());
  const double last = offset(found.correct.back());
  found.true_misses = static_cast<int>(std::ranges::count_if(
      found.missed, [&](const auto& mark) { return first < offset(mark) && offset(mark) < last; }));
  found.true_spurious = static_cast<int>(
      std::ranges::count_if(found.spurious, [&](const auto& mark) { return std::abs(offset(mark)) > kFarSide; }));
  const auto jumps = [&](const Detection& a, const Detection& b) {
    const ViewResult& view = result.views[a.view];
    return std::abs(a.at.y - b.at.y) > kMostRise * static_cast<float>(view.height) ||
           std::abs(a.at.x - b.at.x) > kMostShift * static_cast<float>(view.width);
  };
  return std::max(-first, last) <= kHalfSide && std::ranges::adjacent_find(found.correct, jumps) == found.correct.end();
}

}  // namespace

void FlagCounts::operator+=(const FlagCounts& other) {
  detections += other.detections;
  far += other.far;
  flagged += other.flagged;
  flagged_far += other.flagged_far;
}

FlagCounts count_flags(const Result& result) {
  std::set<std::pair<int, int>> flags;
  for (const Inconsistency& error : result.errors) {
    if (error.kind == ErrorKind::kSpurious && is_wrong_detection(error)) {
      flags.emplace(error.feature, error.view);
    }
  }
  const auto apart = [&](const Detection& one, const Detection& other) {
    const auto angle = [&](const Detection& mark) { return result.views[mark.view].true_angle.value_or(0); };
    return std::abs(std::remainder(angle(one) - angle(other), 360));
  };
  FlagCounts counts;
  for (int feature = 0; feature < std::ssize(result.features); ++feature) {
    const std::vector<Detection>& detections = result.features[feature].detections;
    const auto middle = std::ranges::max_element(detections, {}, [&](const Detection& one) {
      double near = 0;
      for (const Detection& other : detections) {
        near += std::max(0.0, kHalfSide - apart(one, other));
      }
      return near;
    });
    for (const Detection& detection : detections) {
      const int far = apart(detection, *middle) > kFarSide ? 1 : 0;
      const int flagged = flags.contains({feature, detection.view}) ? 1 : 0;
      counts += {1, far, flagged, flagged * far};
    }
  }
  return counts;
}

std::vector<FeatureCase> confirmed_features(const Result& result) {
  std::vector<FeatureCase> confirmed;
  for (FeatureCase& found : cases_of(result)) {
    if (std::ssize(found.correct) >= kLeastCorrect && check_against_truth(found, result) && found.true_misses > 0 &&
        found.true_spurious >= kLeastSpurious) {
      confirmed.push_back(std::move(found));
    }
  }
  // The clearest has many correct detections, and few errors that the truth leaves open.
  std::ranges::stable_sort(confirmed, std::greater(), [](const FeatureCase& found) {
    return std::ssize(found.correct) - (std::ssize(found.missed) - found.true_misses) -
           (std::ssize(found.spurious) - found.true_spurious);
  });
  return confirmed;
}

}  // namespace vantage
