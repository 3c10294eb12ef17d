#pragma once

#include <span>

#include "vantage/ordering/ring.h"

namespace vantage {

/// From a few of the views: the share that have neighbours in two directions. On a circle there are none.
double sampled_crossing(std::span<const Sketch> sketches);

/// Whether a sphere is worth fitting to views that have been laid out as a ring. A sound ring costs no matching.
bool may_be_sphere(const Ring& ring, bool measured_and_reliable);

}  // namespace vantage
