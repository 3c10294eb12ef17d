#pragma once

#include <vector>

#include "vantage/results/result.h"

namespace vantage {

/// The views in which the model takes one feature as rightly detected, missed and wrongly detected, by true angle.
struct FeatureCase {
  int feature = 0;
  std::vector<Detection> correct{};
  std::vector<Detection> missed{};
  std::vector<Detection> spurious{};
  int true_misses = 0;    ///< Those that truly lie between two of the correct views.
  int true_spurious = 0;  ///< Those that truly lie on the far half of the turn.
};

/// The features that the true angles bear out as Figure 5 describes, the clearest first. Each is one place on one side
/// of the object, with a true miss and several true false detections.
std::vector<FeatureCase> confirmed_features(const Result& result);

/// Counts of detections, and of those that the true angles show to be on the far half of the turn from the side that
/// has most of their feature's detections.
struct FlagCounts {
  int detections = 0;
  int far = 0;
  int flagged = 0;  ///< As probably spurious.
  int flagged_far = 0;

  void operator+=(const FlagCounts& other);
};

FlagCounts count_flags(const Result& result);

}  // namespace vantage
