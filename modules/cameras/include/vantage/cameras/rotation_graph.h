#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/view_graph.h"

namespace vantage {

/// What the matches of two views say of the rotation between their cameras.
struct RelativeRotation {
  int a = 0;
  int b = 0;
  /// Each rolls its camera until the axis points right and the near surface moves down from a to b.
  Eigen::Matrix3d level_a;
  Eigen::Matrix3d level_b;
  double angle = 0;        ///< Radians, guessed from the similarity: two distant views cannot measure it.
  double strength = 0;     ///< By how many times chance the similarity exceeds chance.
  bool has_depth = false;  ///< Whether there is enough parallax to tell the axis.

  /// The vote that it casts; a sure neighbour's is 3 or more. Weak edges are often false, so they count for less.
  [[nodiscard]] double weight() const { return strength * strength / (strength + 4); }
  /// From a's rotation to b's.
  [[nodiscard]] Eigen::Matrix3d rotation() const;
  /// The edge that gives the same matches if the object is turned inside out.
  [[nodiscard]] RelativeRotation mirrored() const;
};

/// The similarity of views that share no surface, until a capture's own is measured.
inline constexpr double kUsualChance = 0.015;

/// Nothing if the matches are little better than chance.
std::optional<RelativeRotation> measure_relative_rotation(const ImageFeatures& a, const ImageFeatures& b,
                                                          std::span<const Match> matches, double chance = kUsualChance);

/// Cameras of which only the rotations are known, with what speaks against them.
struct RotationFit {
  Reconstruction scene;  ///< A view that nothing ties to the rest has no pose.
  double explained = 0;  ///< The share of the edges' weight that the rotations agree with.
  double crowding = 0;   ///< How much nearer neighbours lie than they look, on average. High if the layout is folded.
  double crossing = 0;   ///< The share of the views with sure neighbours in two directions.
  double chance = 0;     ///< The similarity of views that share no surface.
};

/// Finds the rotations that explain most of the relative rotations between the graph's views. It needs far fewer
/// matches than `map_views`, and is good to a few degrees.
RotationFit fit_rotations(ViewGraph& graph, std::uint64_t seed);

/// The rotation of a new picture from its edges to posed views, which are their `a`. Nothing if they could be chance.
std::optional<std::pair<CameraPose, PoseEvidence>> locate_by_rotations(const Reconstruction& scene,
                                                                       std::vector<RelativeRotation> edges);

}  // namespace vantage
