#include "vantage/visibility/order/tour.h"

#include <algorithm>
#include <array>

#include "tour_moves.h"
#include "vantage/core/random.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// A rival that costs this much more than the best tour is none.
constexpr double kRivalLimit = 2.5;
constexpr int kNearPlaces = 2;

Order nearest_neighbour_tour(const StepCosts& costs) {
  Order order = all_indices(static_cast<int>(costs.rows()));
  for (auto next = order.begin() + 1; next != order.end(); ++next) {
    std::iter_swap(next,
                   std::ranges::min_element(next, order.end(), {}, [&](int view) { return costs(*(next - 1), view); }));
  }
  return order;
}

/// Turns three consecutive stretches into the opposite sequence, which no single move undoes, and may reverse one.
/// Returns the views at the cuts.
std::vector<int> kick(Order& order, Random& random) {
  const int count = static_cast<int>(order.size());
  std::rotate(order.begin(), order.begin() + random.below(count), order.end());
  std::vector<int> cuts{1 + random.below(count - 1), 1 + random.below(count - 1), 1 + random.below(count - 1)};
  std::ranges::sort(cuts);
  std::vector<int> changed{order.front(), order.back()};
  for (const int cut : cuts) {
    changed.insert(changed.end(), {order[cut - 1], order[cut]});
  }
  std::reverse(order.begin() + (random.below(2) == 0 ? 0 : cuts[0]), order.begin() + cuts[0]);
  std::reverse(order.begin() + cuts[0], order.begin() + cuts[1]);
  std::reverse(order.begin() + cuts[1], order.begin() + cuts[2]);
  std::reverse(order.begin(), order.begin() + cuts[2]);
  return changed;
}

void note_rival(Tour& tour, const Order& rival, double margin) {
  const int count = static_cast<int>(rival.size());
  const std::vector<int> places = places_in(rival, count);
  const bool far = largest_displacement(tour.order, rival) > kNearPlaces;
  for (int place = 0; place < count; ++place) {
    const int there = places[tour.order[place]];
    const int before = rival[(there + count - 1) % count];
    const int after = rival[(there + 1) % count];
    const int successor = tour.order[(place + 1) % count];
    if (before == successor || after == successor) {
      continue;
    }
    const Rival found{margin, after == tour.order[(place + count - 1) % count] ? before : after};
    if (margin < tour.rivals[place].margin) {
      tour.rivals[place] = found;
    }
    if (far && margin < tour.far_rivals[place].margin) {
      tour.far_rivals[place] = found;
    }
  }
}

/// Spares the cost of building most rivals.
bool may_be_best_rival(const Tour& tour, const TourMove& move, double margin) {
  const int count = static_cast<int>(tour.order.size());
  const int stirred = count - std::max({move.middle, move.end - move.middle, count - move.end});
  const auto& rivals = stirred > kNearPlaces + 1 ? tour.far_rivals : tour.rivals;
  return std::ranges::any_of(std::array{0, move.middle, move.end},
                             [&](int cut) { return margin < rivals[(move.origin + cut) % rivals.size()].margin; });
}

}  // namespace

int largest_displacement(const Order& first, const Order& second) {
  const int count = static_cast<int>(first.size());
  const std::vector<int> places = places_in(second, count);
  int least = count;
  for (const int way : {1, -1}) {
    // The best turn centres the shifts that occur, which leaves the widest run of unused shifts opposite.
    std::vector<char> occurs(count);
    for (int place = 0; place < count; ++place) {
      const int shift = places[first[place]] - way * place;
      occurs[shift < 0 ? shift + count : shift - (shift < count ? 0 : count)] = 1;
    }
    int widest = 0;
    for (int shift = 0, run = 0; shift < 2 * count; ++shift) {
      run = occurs[shift < count ? shift : shift - count] != 0 ? 0 : run + 1;
      widest = std::max(widest, run);
    }
    least = std::min(least, (count - widest) / 2);
  }
  return least;
}

double tour_cost(const StepCosts& costs, const Order& order, const StepCosts* spacings) {
  double total = 0;
  for (size_t place = 0; place < order.size(); ++place) {
    const int a = order[place];
    const int b = order[(place + 1) % order.size()];
    const int c = order[(place + 2) % order.size()];
    total += costs(a, b) + (spacings == nullptr ? 0 : std::abs((*spacings)(a, b) - (*spacings)(b, c)));
  }
  return total;
}

Tour shortest_tour(const StepCosts& costs, const TourOptions& options, Order start) {
  if (start.empty()) {
    start = nearest_neighbour_tour(costs);
  }
  // Unevenness makes the landscape rugged, so the first descent goes without it.
  MovableTour plain(costs, nullptr);
  plain.reset(start);
  plain.descend(start);
  MovableTour current(costs, options.spacings);
  current.reset(plain.order());
  current.descend(start);

  Tour best{current.order(), tour_cost(costs, current.order(), options.spacings), std::vector<Rival>(start.size()),
            std::vector<Rival>(start.size())};
  std::vector<std::pair<double, Order>> optima{{best.cost, best.order}};
  Random random(options.seed);
  for (int round = 0; round < options.kicks; ++round) {
    Order trial = best.order;
    const std::vector<int> changed = kick(trial, random);
    current.reset(std::move(trial));
    current.descend(changed);
    const double cost = tour_cost(costs, current.order(), options.spacings);
    optima.emplace_back(cost, current.order());
    if (cost < best.cost - 1e-4) {
      best.cost = cost;
      best.order = current.order();
    }
  }

  current.reset(best.order);
  for (const auto& [margin, move] : current.moves_within(kRivalLimit)) {
    if (may_be_best_rival(best, move, margin)) {
      note_rival(best, current.moved(move), margin);
    }
  }
  for (const auto& [cost, order] : optima) {
    note_rival(best, order, cost - best.cost);
  }
  return best;
}

}  // namespace vantage
