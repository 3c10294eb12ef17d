#include "circle_order.h"

#include <algorithm>
#include <utility>

#include "cell_cycle.h"
#include "crossing_components.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

void append_flipped_rows(const SignMatrix& matrix, Bits flips, std::vector<std::uint64_t>& rows) {
  for (int i = 0; i < matrix.views(); ++i) {
    for (std::size_t w = 0; w < flips.size(); ++w) {
      rows.push_back(matrix.row(i)[w] ^ flips[w]);
    }
  }
}

/// The complement of an arc is an arc, so flipping the columns that the first view sees changes no order.
SignMatrix with_blind_first_row(const SignMatrix& matrix) {
  std::vector<std::uint64_t> rows;
  rows.reserve(matrix.views() * words_for(matrix.features()));
  append_flipped_rows(matrix, matrix.row(0), rows);
  return {matrix.views(), matrix.features(), std::move(rows)};
}

/// Returns the features up to the first that does not fit, or none if all do.
std::vector<int> insert_all(CellCycle& cycle, const SignMatrix& matrix, const std::vector<int>& features) {
  std::vector<int> views;
  const auto misfit = std::ranges::find_if(features, [&](int j) {
    views.clear();
    for_each_bit(matrix.column(j), [&](int view) { views.push_back(view); });
    return !cycle.insert(views);
  });
  return misfit == features.end() ? std::vector<int>() : std::vector<int>(features.begin(), misfit + 1);
}

/// Section 4.2. Once the opposite rows are there, any two columns cross unless they are equal or opposite, and
/// those split no cell.
CircleOrder order_central(const SignMatrix& matrix) {
  const SignMatrix doubled = with_opposite_rows(matrix);
  CellCycle cycle(doubled.views());
  CircleOrder order{{}, insert_all(cycle, doubled, all_indices(doubled.features()))};
  std::vector<int> place_of(cycle.cells());
  for (int place = 0, cell = 0; place < cycle.cells(); ++place, cell = cycle.next(cell)) {
    place_of[cell] = place;
  }
  for (int view = 0; view < doubled.views(); ++view) {
    order.places.push_back(place_of[cycle.cell_of(view)]);
  }
  return order;
}

/// The views outside a component's cell that holds the first view.
std::vector<std::uint64_t> reach_of(const SignMatrix& matrix, const std::vector<int>& component) {
  std::vector<std::uint64_t> reach(words_for(matrix.views()));
  for (const int feature : component) {
    std::ranges::transform(reach, matrix.column(feature), reach.begin(), std::bit_or());
  }
  return reach;
}

/// Phase 3. Cut the circle at the first view. A component's connector cell towards all that were glued before is then
/// the one with that view, and the rest of it lies in a single cell of theirs, provided that wider ones come first.
class Gluing {
 public:
  explicit Gluing(int views) : cell_of_(views), next_place_{0} {}

  void glue(const CellCycle& cycle, Bits reach) {
    int host = 0;
    for_each_bit(reach, [&](int view) { host = cell_of_[view]; });
    std::vector<int> glued(cycle.cells());
    const int connector = cycle.cell_of(0);
    for (int cell = cycle.next(connector); cell != connector; cell = cycle.next(cell)) {
      const int place = next_place_[host];
      glued[cell] = static_cast<int>(next_place_.size());
      next_place_.push_back(place);
      next_place_[host] += cycle.size(cell);
    }
    for_each_bit(reach, [&](int view) { cell_of_[view] = glued[cycle.cell_of(view)]; });
  }

  [[nodiscard]] std::vector<int> places() const {
    std::vector<int> places = cell_of_;
    std::ranges::transform(places, places.begin(), [&](int cell) { return next_place_[cell]; });
    return places;
  }

 private:
  std::vector<int> cell_of_;
  std::vector<int> next_place_;  ///< Per cell: it owns a run of places, one per view, and this is the first unused.
};

/// Section 4.3.
CircleOrder order_general(const SignMatrix& input) {
  const SignMatrix matrix = with_blind_first_row(input);
  const auto components = crossing_components(matrix);
  std::vector<std::pair<int, int>> widest_first;
  for (const std::vector<int>& component : components) {
    // A lone feature may reach exactly as far as a component, and then it is the one that encloses.
    const int width = 2 * count_bits(reach_of(matrix, component)) + static_cast<int>(component.size() == 1);
    widest_first.emplace_back(-width, static_cast<int>(widest_first.size()));
  }
  std::ranges::sort(widest_first);
  Gluing gluing(matrix.views());
  for (const auto& [width, index] : widest_first) {
    CellCycle cycle(matrix.views());
    if (std::vector<int> obstacle = insert_all(cycle, matrix, components[index]); !obstacle.empty()) {
      return {{}, std::move(obstacle)};
    }
    gluing.glue(cycle, reach_of(matrix, components[index]));
  }
  return {gluing.places(), {}};
}

}  // namespace

SignMatrix with_opposite_rows(const SignMatrix& matrix) {
  std::vector<std::uint64_t> rows;
  std::vector<std::uint64_t> flips(words_for(matrix.features()));
  append_flipped_rows(matrix, flips, rows);
  for (int j = 0; j < matrix.features(); ++j) {
    set_bit(flips, j);
  }
  append_flipped_rows(matrix, flips, rows);
  return {2 * matrix.views(), matrix.features(), std::move(rows)};
}

CircleOrder order_on_circle(const SignMatrix& matrix, Arrangement kind) {
  if (matrix.views() == 0) {
    return {};
  }
  return kind == Arrangement::kCentral ? order_central(matrix) : order_general(matrix);
}

}  // namespace vantage
