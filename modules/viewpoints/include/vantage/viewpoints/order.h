#pragma once

#include <optional>
#include <vector>

#include "vantage/features/tracks.h"
#include "vantage/features/view_graph.h"
#include "vantage/viewpoints/step_model.h"
#include "vantage/visibility/order/tour.h"

namespace vantage {

/// Detectors miss more often than they invent. A miss costs this share of a false detection, so an arc may span two
/// misses for the sake of one more sighting.
inline constexpr double kMissPrice = 0.45;

struct SearchOptions {
  OrderOptions order;
  int max_words = 20'000;
  std::uint64_t seed = 1;
  bool may_be_fixed = true;  ///< False if the camera is known to have moved.
  bool detailed = false;     ///< The keypoints are so many that a moving camera's matches need no guidance.
};

/// The step from one view of an order to the next, with the evidence for it.
struct OrderLink {
  int from = 0;
  int to = 0;
  float width = 0;
  float similarity = 0;
  float motion = 0;  ///< How clearly the object is seen to turn forwards, from -1 to 1.
  Rival rival;       ///< Partners are ids.
  Rival far_rival;
};

/// Views that nothing ties to those of the order.
struct ViewGroup {
  std::vector<int> views;
  bool other_colours = false;  ///< If not, they may show the same object from another side or height.
};

/// The views in the order of one turn.
struct ViewTour {
  std::vector<OrderLink> links;  ///< The last leads back to the first view.
  /// The pairs as matched under what is known of the camera, unless that is left free.
  std::optional<ViewGraph> guided;
  StepModel steps;
  std::vector<Track> words;           ///< The columns of the visibility matrix.
  std::vector<double> search_errors;  ///< The visibility model's error before the search and after each round.
  std::vector<ViewGroup> set_aside;

  [[nodiscard]] std::vector<int> views() const;
  [[nodiscard]] bool on_turntable() const { return steps.camera_motion.fixed; }
};

/// Finds out how the camera was held, builds words from the matches, and searches for the order of three views or more
/// that fits their visibility matrix best. The search goes on from `earlier`, if that is an order of the same views.
ViewTour search_order(ViewGraph& graph, std::span<const int> views, const SearchOptions& options,
                      std::span<const int> earlier = {});

}  // namespace vantage
