#pragma once

#include "vantage/viewpoints/estimate.h"
#include "vantage/viewpoints/traverse.h"

namespace vantage {

/// The views of an order on their circle.
struct Ring {
  Reconstruction scene;
  std::vector<OrderLink> links;  ///< From the end of the widest, which comes last.
  std::vector<double> angles;    ///< Of each link's first view, rising from 0.
  Closure closure;
  double deviation = 0;  ///< The mean of the steps', as a share.

  /// Whether the tracks gave most of the angles; if not, appearance did.
  [[nodiscard]] bool is_measured() const { return deviation < 0.3; }
  /// By how much the widest link costs more than the next.
  [[nodiscard]] double gap_excess() const;
};

/// Visibility gives the order but not the spacing. This cuts the order at its widest link, measures every other step
/// under the turntable's constraint, and lets their sum say whether the turn closes.
Ring fit_to_ring(ViewGraph& graph, const ViewTour& order, bool measure);

/// An order can look good on average and be wrongly joined, so this weighs its weakest links and its best rivals.
std::vector<Doubt> doubts_about(const Ring& ring, const ViewGraph& graph);

/// Orders and measures each level row of a sphere as a ring, which tells look-alike sides apart better and gives finer
/// angles. The sphere says how the rings lie to each other. Nothing unless it has rows, and bears the rings out.
std::optional<Estimate> fit_to_rows(ViewGraph& graph, const Reconstruction& sphere, const StartOptions& options);

}  // namespace vantage
