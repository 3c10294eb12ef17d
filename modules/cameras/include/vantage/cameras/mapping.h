#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/view_graph.h"

namespace vantage {

/// A pair of views that holds two groups of cameras together.
struct Joint {
  ViewPair views;
  int matches = 0;
  double probability = 0;  ///< That the groups lie rightly, by how far their pictures bear each other out.
};

/// Cameras that were each fitted on their own, and the joints that hold them together.
struct Mapping {
  Reconstruction scene;
  std::vector<Joint> joints;  ///< The one with the most matches first.
  std::vector<int> refuted;   ///< The views that match the others only at a place that the pixels refute.
};

/// Incremental structure from motion on the pairs of the graph, to which it adds those that the cameras suggest. It
/// goes on from the poses of `earlier` if most of `views` have one, and otherwise starts from a pair of them.
Mapping map_views(ViewGraph& graph, std::span<const int> views, const Reconstruction& earlier);

/// The views that more pixels might help: those of `wanted` that are left out or at a weak joint, and their best
/// partners. Rising.
std::vector<int> views_in_need(const ViewGraph& graph, std::span<const int> wanted, const Mapping& mapping);

/// Makes points for cameras that are known only to a degree or so, and fits the cameras to them. A view that is
/// left with too few points loses its camera.
Reconstruction tighten_cameras(ViewGraph& graph, const Reconstruction& rough);

}  // namespace vantage
