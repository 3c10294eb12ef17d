#include "vantage/cameras/frame.h"
#include "vantage/cameras/rotation_graph.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

/// Weaker pairs than this many times chance are mostly false.
constexpr double kLeastChances = 1.8;
/// Parallax shows the axis only if it is this many times the noise.
constexpr float kLeastRelief = 3;

/// How far the matched surface moves across the axis, against the object as a whole. It is the near surface, so the
/// sign tells the relative rotation from its mirror image in depth.
double surface_drift(const ImageFeatures& a, const ImageFeatures& b, const Epipolar& epipolar) {
  const Point middle_a = a.centroid();
  const Point middle_b = b.centroid();
  Eigen::Matrix4Xd points(4, epipolar.inliers.size());
  Eigen::VectorXd weights(points.cols());
  for (int i = 0; const Match& match : epipolar.inliers) {
    const Point from = (a.keypoints[match.a].at - middle_a) * std::conj(epipolar.axis_a);
    const Point to = (b.keypoints[match.b].at - middle_b) * std::conj(epipolar.axis_b);
    points.col(i) << from.real(), from.imag(), to.real(), to.imag();
    weights[i++] = match.quality();
  }
  weights /= weights.sum();
  const Eigen::Vector4d mean = points.lazyProduct(weights);
  points.colwise() -= mean;
  const Eigen::Vector4d spreads = points.cwiseAbs2().lazyProduct(weights).array() + 1e-9;
  const double zoom = std::sqrt(spreads[0] / spreads[2]);
  return zoom * mean[3] - mean[1];
}

}  // namespace

Eigen::Matrix3d RelativeRotation::rotation() const { return level_b.transpose() * about_x(angle) * level_a; }

RelativeRotation RelativeRotation::mirrored() const {
  RelativeRotation edge = *this;
  edge.level_a.topRows<2>() *= -1;
  edge.level_b.topRows<2>() *= -1;
  return edge;
}

std::optional<RelativeRotation> measure_relative_rotation(const ImageFeatures& a, const ImageFeatures& b,
                                                          std::span<const Match> matches, double chance) {
  const double likeness = similarity(a, b, matches);
  if (likeness < kLeastChances * chance) {
    return {};
  }
  const Epipolar epipolar = fit_epipolar(a, b, matches);
  if (epipolar.inliers.empty()) {
    return {};
  }
  const RelativeRotation edge{.level_a = about_z(-std::arg(epipolar.axis_a)),
                              .level_b = about_z(-std::arg(epipolar.axis_b)),
                              .angle = angle_from_similarity(likeness),
                              .strength = likeness / chance - 1,
                              .has_depth = epipolar.relief > kLeastRelief};
  return surface_drift(a, b, epipolar) < 0 ? edge.mirrored() : edge;
}

}  // namespace vantage
