#pragma once

#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/view_graph.h"

namespace vantage {

/// Views in order along a circle. If it is closed, the last step leads back to the first view.
struct Chain {
  std::vector<int> views;
  std::vector<double> steps;  ///< Radians from each view to the next.

  [[nodiscard]] bool closed() const { return steps.size() == views.size(); }
};

/// Rough cameras that go round the z axis by a chain's steps, as high and as rolled as the matches along it suggest.
Reconstruction cameras_along(const ViewGraph& graph, const Chain& chain);

struct RingFit {
  std::vector<double> steps;
  std::vector<double> supports;  ///< Per step, the summed quality of the matches across it that turn with the object.
  Reconstruction scene;          ///< The cameras of the chain's views.
};

/// Bundle adjustment of a chain under the turntable's constraint, with its steps as guesses. `start` has the cameras.
RingFit fit_ring(const ViewGraph& graph, const Chain& chain, Reconstruction start);

/// The camera at azimuth 0 that stands for a ring's, if they all keep one height, distance, roll and aim. Some may be
/// upside down, as when a rig swings over the object or a phone turns its pictures. `unit` is that of the window.
std::optional<CameraPose> turntable_camera(const Reconstruction& ring, double unit);

}  // namespace vantage
