#pragma once

#include <optional>

#include "vantage/viewpoints/solution.h"

namespace vantage {

/// The point of the surface that most of a feature's detections agree on.
struct FeaturePoint {
  Eigen::Vector3d position;
  Eigen::Matrix3d information;        ///< The inverse of its covariance.
  Eigen::Vector3d gradient;           ///< Of the misfit there, so that a measurement can be taken out again.
  std::vector<Measurement> agreeing;  ///< By rising view.
};

/// Per word, the keypoints that detect it in the placed views.
std::vector<Track> tracks_of(const Solution& solution);

/// Triangulates features, whether the cameras were measured to a pixel or are only aimed at the object.
class FeaturePoints {
 public:
  FeaturePoints(const Solution& solution, std::span<const ImageFeatures> images, std::span<const Track> tracks);

  [[nodiscard]] const std::optional<FeaturePoint>& operator[](int feature) const { return points_[feature]; }
  /// Whether a view's camera is as good as those that the points come from.
  [[nodiscard]] bool can_check(const PoseEvidence& evidence) const { return evidence.fitted || !measured_; }
  /// How many times farther the detections scatter than their keypoints' own precision explains.
  [[nodiscard]] double scatter() const { return scatter_; }

 private:
  bool measured_;
  double scatter_ = 1;
  std::vector<std::optional<FeaturePoint>> points_;
};

/// How far a detection lies from where a point's other detections put it.
struct Surprise {
  double misfit = 0;  ///< The squared distance in standard deviations.
  double area = 0;    ///< Of a square with the side of one deviation, in picture units.
};

/// `included` says whether the detection is one of those that gave the point. Nothing if that is behind the camera.
std::optional<Surprise> surprise_of(const FeaturePoint& point, const CameraPose& pose, const Lens& lens,
                                    const Measurement& seen, bool included);

}  // namespace vantage
