#pragma once

#include <string>
#include <vector>

#include "vantage/results/result.h"

namespace vantage {

inline constexpr std::array kErrorKinds{ErrorKind::kSpurious, ErrorKind::kMisplaced, ErrorKind::kMissed};

const char* error_kind_name(ErrorKind kind);

/// Whether it is a detection, and probably a wrong one.
inline bool is_wrong_detection(const Inconsistency& error) {
  return error.kind != ErrorKind::kMissed && error.score >= kLikelyWrong;
}

/// Why it is an error, such as "seen from 140°, but visible only from 10° to 60°".
std::string reason_for(const Result& result, const Inconsistency& error);

/// The image with the nearest true sighting; empty if there is none.
std::string_view nearest_sighting(const Result& result, const Inconsistency& error);

/// The first `count` wrong detections, as indices into `errors`. Each feature's first comes before any second.
std::vector<int> leading_errors(std::span<const Inconsistency> errors, std::size_t count);

/// Up to `count` true sightings of an error's feature, the nearest first.
std::vector<Detection> true_sightings(const Result& result, const Inconsistency& error, std::size_t count);

struct ConfusedFeature {
  int feature = 0;
  int wrong = 0;  ///< How many of its detections are.
};

/// Up to `count` features with several wrong detections, the most first.
std::vector<ConfusedFeature> most_confused(std::span<const Inconsistency> errors, std::size_t count);

}  // namespace vantage
