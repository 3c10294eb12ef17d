#pragma once

#include <span>
#include <string>

#include "vantage/viewpoints/ring/angles.h"
#include "vantage/viewpoints/verdict.h"

namespace vantage {

/// What a ring shows of its own soundness.
struct RingEvidence {
  int views = 0;
  Closure closure;
  double rival_margin = 0;      ///< How much more the best other order costs,
  double far_rival_margin = 0;  ///< and the best that moves a view more than two places.
  double least_similarity = 0;  ///< Of any link.
  double widest_step = 0;       ///< Degrees.
  double gap_excess = 0;        ///< How much more the widest link costs than the next.
  double motion = 0;            ///< How clearly the usual link shows the surface turning, from -1 to 1.
  double step_deviation = 0;    ///< The steps' mean.
};

/// The probabilities of the four ways in which a ring goes wrong.
struct RingRisks {
  double order = 1;    ///< Views are out of order.
  double closure = 1;  ///< An arc is taken for a full turn, or the other way round.
  double stalled = 1;  ///< The surface hardly seems to move, so wide steps pass for narrow ones.
  double angles = 1;   ///< The steps add up to an angle that is over 30 degrees off.

  [[nodiscard]] double total() const { return 1 - (1 - order) * (1 - closure) * (1 - stalled) * (1 - angles); }
};

RingRisks ring_risks(const RingEvidence& evidence);

/// An order can look good on average and be wrongly joined, so this weighs its weakest links and its best rivals.
/// `names` are those of the ring's views.
Judgement judge_ring(const Ring& ring, const RingAngles& angles, std::span<const std::string> names);

}  // namespace vantage
