#pragma once

#include <span>
#include <vector>

#include "vantage/features/shortlist.h"
#include "vantage/features/vocabulary.h"
#include "vantage/viewpoints/ring/step_model.h"
#include "vantage/visibility/order/tour.h"

namespace vantage {

/// Detectors miss more often than they invent. A miss costs this share of a false detection, so an arc may span two
/// misses for the sake of one more sighting.
inline constexpr double kMissPrice = 0.45;

struct RingOptions {
  OrderOptions order;
  int max_words = 0;
  std::uint64_t seed = 0;
};

/// The views in the order of one turn, with the evidence for it.
struct Ring {
  PairGraph graph;
  Words words;
  StepModel model;
  std::map<ViewPair, StepCues> cues{};  ///< From a to b, for every pair of the graph that the search has priced.
  StepCosts costs{};                    ///< Pairs that were never matched cost more than any that were.
  Tour tour{};
  std::vector<double> search_errors{};  ///< The visibility model's error before the search and after each round.

  [[nodiscard]] int size() const { return graph.views(); }
  /// The view at a place of the tour, counted round and round.
  [[nodiscard]] int at(int place) const { return tour.order[(place % size() + size()) % size()]; }
  [[nodiscard]] float width(int a, int b) const { return (costs(a, b) + costs(b, a)) / 2; }
  /// Of the step from one view to another, which the search must have priced.
  [[nodiscard]] StepCues cues_of(int from, int to) const;
  /// Of the link after each place.
  [[nodiscard]] std::vector<float> link_widths() const;
  [[nodiscard]] std::vector<float> link_similarities() const;
  /// How clearly a fixed camera saw the object turn forwards, from -1 to 1. A moving one hides that, and gets the
  /// usual.
  [[nodiscard]] std::vector<float> link_motions() const;
};

/// A first look at a capture. The images must outlive it, and the ring that is made from it.
struct Probe {
  std::vector<std::vector<int>> shortlist;  ///< Per view the likeliest partners, best first.
  PairGraph graph;                          ///< Each view with the first few of those, matched as if the camera moved.
};

inline constexpr int kProbedPartners = 3;
inline constexpr size_t kLeastRingViews = 3;

Probe probe_views(std::span<const ImageFeatures> images);

/// Finds out how the camera was held, builds the vocabulary, and searches for the order that fits its matrix best.
Ring order_ring(Probe probe, const RingOptions& options);

/// Whether nearly every step moves the near surface the same way, which a shaking camera would hide.
bool moves_one_way(const Ring& ring);

}  // namespace vantage
