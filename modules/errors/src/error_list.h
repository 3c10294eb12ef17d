#pragma once

#include "vantage/errors/detection_errors.h"
#include "wrong_detections.h"

namespace vantage {

/// Lists pictures' errors against a model. All that it is given must outlive it.
class ErrorLister {
 public:
  ErrorLister(const Solution& model, std::span<const ImageFeatures> images, const FeaturePoints& points);

  /// `wrong` has the probability for each keypoint.
  [[nodiscard]] std::vector<DetectionError> errors_of(const PlacedPicture& picture,
                                                      std::span<const double> wrong) const;

 private:
  /// With the nearest true sighting and the expected place.
  [[nodiscard]] DetectionError error_of(const PlacedPicture& picture, int feature, ErrorKind kind) const;
  /// Per feature, the probability that the picture would detect it, by how many of the views around do.
  [[nodiscard]] std::vector<float> detection_rates(const PlacedPicture& picture) const;

  const Solution& model_;
  std::span<const ImageFeatures> images_;
  const FeaturePoints& points_;
  std::vector<int> ranks_;
  std::vector<Track> sightings_;  ///< The true ones, per feature.
};

}  // namespace vantage
