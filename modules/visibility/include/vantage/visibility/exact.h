#pragma once

#include <optional>
#include <vector>

#include "vantage/visibility/model.h"

namespace vantage {

/// The lines that may bound the arcs: any (section 4.3), or only those through the centre (section 4.2).
/// A central arrangement exists if and only if the sign rank is at most 2.
enum class Arrangement { kGeneral, kCentral };

/// A model on the circle that reproduces the matrix, if there is one. Distinct rows are evenly spaced (for a central
/// arrangement, together with their opposites) and arcs end midway between them. `arc_ends` gives the cyclic order.
std::optional<VisibilityModel> realise_on_circle(const SignMatrix& matrix, Arrangement kind = Arrangement::kGeneral);

/// Rows and columns, in rising order, that cannot be realised, but can as soon as any one of them is dropped.
struct Conflict {
  std::vector<int> views;
  std::vector<int> features;
};

/// Empty if the matrix is realisable.
Conflict minimal_conflict(const SignMatrix& matrix, Arrangement kind = Arrangement::kGeneral);

}  // namespace vantage
