#include "crowding.h"

#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Views may lie this share of the angle that their similarity suggests apart, at no cost.
constexpr double kLeastAngleShare = 0.67;
/// Radians added to each angle, so that two views at one place have a finite price.
constexpr double kAngleSlack = 0.05;

}  // namespace

Crowding::Crowding(const ViewGraph& graph, double chance) {
  const auto least_angle = [&](double likeness) {
    return kLeastAngleShare * angle_from_similarity(std::max(likeness, chance));
  };
  widest_cosine_ = std::cos(least_angle(chance));
  least_angles_.setConstant(std::ssize(graph.views()), std::ssize(graph.views()), least_angle(0));
  const std::vector<int> places = places_in(graph.views(), graph.size());
  for (const auto& [pair, edge] : graph.edges()) {
    least_angles_(places[pair.a], places[pair.b]) = least_angles_(places[pair.b], places[pair.a]) =
        least_angle(edge.similarity);
  }
}

double Crowding::price(int a, int b, double cosine) const {
  return std::max(0.0, std::log(least_angles_(a, b) / (std::acos(std::min(cosine, 1.0)) + kAngleSlack)));
}

double Crowding::of_layout(std::span<const Eigen::Matrix3d> rotations) const {
  double sum = 0;
  double near = 1;
  for (int a = 0; a < std::ssize(rotations); ++a) {
    for (int b = 0; b < a; ++b) {
      const double cosine = rotations[a].row(2).dot(rotations[b].row(2));
      sum += of_pair(a, b, cosine);
      near += cosine > widest_cosine_ ? 1 : 0;
    }
  }
  return sum / near;
}

}  // namespace vantage
