#pragma once

#include "vantage/cameras/mapping.h"
#include "vantage/viewpoints/order.h"
#include "vantage/viewpoints/verdict.h"
#include "vantage/visibility/model.h"

namespace vantage {

/// Cameras for the views of a graph, with what speaks against them.
struct Estimate {
  Reconstruction scene;
  std::vector<Track> words;  ///< The tracks that go with these cameras.
  std::vector<Doubt> doubts;
  std::string affirmation;     ///< What to say if the doubts come to nothing.
  bool on_turntable = false;   ///< The camera stood still, at one height or several.
  std::vector<int> refuted{};  ///< Views that must not be placed by their matches, which lead to a look-alike side.

  [[nodiscard]] double risk() const { return total_risk(doubts); }
};

struct StartOptions {
  SearchOptions search;
  std::optional<Space> space{};  ///< If the settings require one.
  bool may_leave_ring = true;    ///< If not, a sign of views off the ring is only a doubt.
  bool measure_angles = true;    ///< If not, the steps are only guessed from appearance.
};

/// A camera for every view of an order, round one axis. If the matches show views off that ring, the rotations are
/// freed, and where they then lie in level rows each row is a ring again.
Estimate start_cameras(ViewGraph& graph, ViewTour& order, const StartOptions& options);

/// What the mapper made of the views of an order.
Estimate measured_cameras(const ViewTour& order, const Mapping& mapping);

/// The risk in a result that is unsure of this share of its views: enough for doubt from a tenth on.
inline double missing_risk(double share) { return std::clamp(1 - std::pow(1 - share, 2.5), 1e-9, 0.99); }

/// Names views without a measured camera, and asks for more photographs if that is a risk.
Doubt lack_of_cameras(std::vector<int> views, double risk);

}  // namespace vantage
