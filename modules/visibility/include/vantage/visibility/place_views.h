#pragma once

#include <span>
#include <vector>

#include "vantage/visibility/model.h"

namespace vantage {

struct Placement {
  Viewpoint viewpoint = Viewpoint::UnitX();
  int spurious = 0;  ///< Features seen, but not visible from there.
  int missed = 0;    ///< Features visible from there, but not seen.
};

/// Step 2 of section 5.1, and the placing of new images in section 6: for each row on its own, the viewpoint with the
/// least spurious + `miss_price` * missed. `rows` has one column per feature.
///
/// On the circle this is the middle of the best cell there is. On the sphere it is the best of an even grid, refined
/// on ever finer grids about that point.
std::vector<Placement> place_views(Space space, std::span<const HalfSpace> features, const SignMatrix& rows,
                                   double miss_price = 1);

}  // namespace vantage
