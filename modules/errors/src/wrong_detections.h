#pragma once

#include "feature_points.h"

namespace vantage {

/// A placed picture, as its detections are judged.
struct PlacedPicture {
  const ImageFeatures& image;
  const KeypointFeatures& detected;
  const CameraPose& pose;
  const Lens& lens;
  const PoseEvidence& evidence;
  const Viewpoint& viewpoint;
  int model_view = -1;  ///< The model's view that is this very picture, if any.
};

/// Per keypoint, the probability that it does not show the point of the feature that it detects; 0 if it detects none.
/// Visibility gives the prior, and the distance from that point's image the evidence.
std::vector<double> weigh_detections(const PlacedPicture& picture, std::span<const HalfSpace> regions,
                                     const FeaturePoints& points);

}  // namespace vantage
