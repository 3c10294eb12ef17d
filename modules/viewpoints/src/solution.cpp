#include "vantage/viewpoints/solution.h"

#include "vantage/core/sequences.h"

namespace vantage {

Solution select_views(const Solution& solution, const std::vector<int>& views) {
  return {{solution.words.vocabulary, pick(solution.words.detected, views)},
          select_views(solution.scene, views),
          solution.steps,
          {solution.visibility.space, pick(solution.visibility.viewpoints, views), solution.visibility.features},
          all_indices(static_cast<int>(views.size())),
          pick(solution.rows, views),
          solution.closed,
          solution.held_roll};
}

}  // namespace vantage
