#pragma once

#include <span>

#include "vantage/ordering/ring.h"

namespace vantage {

/// Whether most of a sample have neighbours in two directions, which spares a large capture being ordered as a ring.
bool is_plainly_sphere(std::span<const Sketch> sketches);

/// Whether a sphere is worth fitting to views that have been laid out as a ring. A sound ring costs no matching.
bool may_be_sphere(const Ring& ring, bool measured_and_reliable);

}  // namespace vantage
