#pragma once

#include <span>
#include <vector>

#include "vantage/viewpoints/solution.h"

namespace vantage {

enum class ErrorKind {
  kSpurious,   ///< Detected where the feature cannot be visible.
  kMisplaced,  ///< Visible from there, but not at that place.
  kMissed,     ///< Visible, and not detected.
};

/// A detection is taken for wrong from this probability on.
inline constexpr double kLikelyWrong = 0.5;

/// An entry of the visibility matrix that cannot be right (section 6).
struct DetectionError {
  int feature = 0;
  ErrorKind kind = ErrorKind::kMissed;
  Point at;          ///< Where it was detected. For a miss, the nearest place to `expected` within the window.
  Point expected;    ///< Where the feature's point lies.
  int nearest = -1;  ///< The rank of the model's nearest other view with a true sighting of it, if any.
  double score = 0;  ///< The probability that the detection is wrong or, for a miss, that it would have been made.
  /// Ranks errors of equal score: more for a feature that has many sightings and lies on the object.
  double prominence = 0;
};

/// What one picture detected, right or wrong, and its errors.
struct JudgedPicture {
  KeypointFeatures detected;
  std::vector<DetectionError> errors;
};

/// Judges a solution's detections against each other, by image. If its words are points it is then mended: the wrong
/// detections leave it, each arc or disc grows to hold the true ones, and the scene's points are made from those.
std::vector<JudgedPicture> judge_own_detections(Solution& solution, std::span<const ImageFeatures> images);

/// The same for pictures that were placed in a model, which stays as it is. `model_views` gives per image the model's
/// view that is that very picture, or -1.
std::vector<JudgedPicture> judge_new_detections(const Solution& model, std::span<const ImageFeatures> model_images,
                                                Solution& placed, std::span<const ImageFeatures> images,
                                                std::span<const int> model_views);

}  // namespace vantage
