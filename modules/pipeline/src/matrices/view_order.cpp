#include "view_order.h"

#include <algorithm>

#include "vantage/core/sequences.h"

namespace vantage {

ViewOrder order_views(const VisibilityModel& model, const SignMatrix& visible) {
  std::vector<double> azimuths = each_of(model.viewpoints, azimuth_of);
  ViewOrder order{all_indices(visible.views())};
  std::ranges::stable_sort(order.views, {}, [&](int view) { return azimuths[view]; });
  if (model.space == Space::kSphere) {
    return order;
  }
  int constant = 0;  // A feature that every view sees links none.
  for (int j = 0; j < visible.features(); ++j) {
    constant += static_cast<int>(count_bits(visible.column(j)) == visible.views());
  }
  int start = 0;
  for (int rank = visible.views() - 1; rank >= 0; --rank) {
    const Bits here = visible.row(order.views[rank]);
    const Bits before = visible.row(order.views[rank == 0 ? visible.views() - 1 : rank - 1]);
    const int distance = hamming_distance(here, before);
    if (distance > 0 && count_bits(here) + count_bits(before) - distance == 2 * constant) {
      ++order.gaps;
      start = rank;
    }
  }
  std::ranges::rotate(order.views, order.views.begin() + start);
  return order;
}

}  // namespace vantage
