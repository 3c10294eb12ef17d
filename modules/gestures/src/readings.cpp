#include "readings.h"

#include <algorithm>
#include <utility>

#include "vantage/core/sequences.h"

namespace vantage {
namespace {

// Scales the number of points to the other features.
constexpr double kLengthPerPoint = 0.1;

}  // namespace

Reading reading_in(const HandFrame& frame, const Eigen::Matrix3Xd& points, int axes) {
  return {frame.normalise(points).topRows(axes), kDirectionLength * frame.direction.head(frame.has_wrist() ? axes : 0)};
}

std::vector<HandFrame> rival_frames(bool mirror, const HandFrame& frame) {
  return mirror ? std::vector{frame, frame.mirrored()} : std::vector{frame};
}

Observation observe_hand(const GestureModel& model, const HandFrame& frame, const Eigen::Matrix3Xd& points,
                         Eigen::MatrixXd log_prior) {
  Observation observation{{}, std::move(log_prior)};
  for (const HandFrame& rival : rival_frames(model.mirror, frame)) {
    Reading& reading = observation.readings.emplace_back(reading_in(rival, points, model.names.axes));
    if (model.network.covariance == Covariance::kDiagonal) {
      const FeatureLayout& layout = model.network.layout;
      reading.context.conservativeResize(layout.context);
      reading.context[layout.context - 1] = kLengthPerPoint * std::min(static_cast<int>(points.cols()), layout.slots);
    }
  }
  return observation;
}

Eigen::VectorXd features_in_order(const Reading& reading) {
  Eigen::VectorXd features(reading.context.size() + reading.points.size());
  features.head(reading.context.size()) = reading.context;
  features.tail(reading.points.size()) = reading.points.reshaped();
  return features;
}

Eigen::MatrixXd known_slot_prior(const HandPoints& hand, int slots) {
  const std::vector<int> slot_types = all_indices(slots);
  return type_prior(hand.slots, slot_types);
}

std::optional<HandFrame> frame_of_hand(const HandPoints& hand, int pole) {
  return find_frame(hand.points(Eigen::all, hand.complete_points()), hand.wrist, pole);
}

}  // namespace vantage
