#include "reframe.h"

#include <Eigen/Cholesky>

#include "readings.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

// How many standard deviations from the mean the unscented transform samples a basis.
constexpr double kSigmaStep = 1.5;
// A frame fixes the reach and the direction's length, so a basis has no spread along them but for their curvature,
// which would count its tightness twice. It is given these deviations instead, relative to its mean.
constexpr double kReachDeviation = 0.03;
constexpr double kDirectionDeviation = 0.06;

FeatureLayout layout_from(const GestureModel& model, const FrameSource& source) {
  FeatureLayout layout = model.network.layout;
  layout.context = source.has_wrist ? layout.context : 0;
  return layout;
}

Eigen::VectorXd reframe_features(const GestureModel& model, const Eigen::VectorXd& features,
                                 const FrameSource& source) {
  const FeatureLayout& layout = model.network.layout;
  Eigen::Matrix3Xd points = Eigen::Matrix3Xd::Zero(3, layout.slots);
  points.topRows(layout.axes) = features.tail(layout.size() - layout.context).reshaped(layout.axes, layout.slots);
  if (layout.context > 0) {
    Eigen::Vector3d direction = Eigen::Vector3d::Zero();
    direction.head(layout.context) = features.head(layout.context);
    points = upright_turn(direction.normalized(), model.pole).transpose().lazyProduct(points).eval();
  }
  const auto wrist = source.has_wrist ? std::optional<Eigen::Vector3d>(Eigen::Vector3d::Zero()) : std::nullopt;
  const std::optional<HandFrame> frame = find_frame(points(Eigen::all, source.slots), wrist, model.pole);
  if (!frame) {
    return Eigen::VectorXd::Zero(layout_from(model, source).size());
  }
  return features_in_order(reading_in(*frame, points, layout.axes));
}

Basis unscented_transform(const GestureModel& model, const Basis& basis, const FrameSource& source) {
  const Eigen::MatrixXd steps = kSigmaStep * Eigen::MatrixXd(Eigen::LLT<Eigen::MatrixXd>(basis.covariance).matrixL());
  Eigen::MatrixXd samples(layout_from(model, source).size(), 2 * steps.cols());
  for (Eigen::Index i = 0; i < steps.cols(); ++i) {
    samples.col(2 * i) = reframe_features(model, basis.mean + steps.col(i), source);
    samples.col(2 * i + 1) = reframe_features(model, basis.mean - steps.col(i), source);
  }
  Basis moved{basis.log_weight, samples.rowwise().mean(), {}, {}};
  samples.colwise() -= moved.mean;
  moved.covariance = samples * samples.transpose() / (2 * kSigmaStep * kSigmaStep);
  moved.covariance.diagonal().array() += model.floor * model.floor;
  return moved;
}

std::vector<int> dimensions_of(const FeatureLayout& layout, const std::vector<int>& slots) {
  std::vector<int> dimensions = all_indices(layout.context);
  for (const int slot : slots) {
    for (int axis = 0; axis < layout.axes; ++axis) {
      dimensions.push_back(layout.offset(slot) + axis);
    }
  }
  return dimensions;
}

}  // namespace

Basis reframe(const GestureModel& model, const Basis& basis, const FrameSource& source) {
  const FeatureLayout layout = layout_from(model, source);
  const bool as_trained = std::ssize(source.slots) == layout.slots && layout.context == model.network.layout.context;
  Basis moved = as_trained ? basis : unscented_transform(model, basis, source);
  Eigen::VectorXd direction = Eigen::VectorXd::Zero(layout.size());
  Eigen::VectorXd reach = direction;
  for (const int i : dimensions_of(layout, source.slots)) {
    (i < layout.context ? direction : reach)[i] = moved.mean[i];
  }
  direction *= kDirectionDeviation;
  reach *= kReachDeviation;
  moved.covariance += direction * direction.transpose() + reach * reach.transpose();
  return moved;
}

GbfNetwork visible_network(const GestureModel& model, const FrameSource& source) {
  GbfNetwork network = model.network;
  network.layout = layout_from(model, source);
  const std::vector<int> visible = dimensions_of(network.layout, source.slots);
  network.layout.slots = static_cast<int>(source.slots.size());
  for (Basis& basis : network.bases) {
    const Basis moved = reframe(model, basis, source);
    basis.mean = moved.mean(visible);
    basis.covariance = moved.covariance(visible, visible);
  }
  return network;
}

}  // namespace vantage
