#include "vantage/visibility/place_views.h"

#include <cmath>
#include <limits>
#include <numbers>

#include "candidates.h"
#include "ring.h"
#include "vantage/core/parallel.h"

namespace vantage {
namespace {

/// What a feature adds to a viewpoint's cost by being visible from it.
double price_of_showing(Bits row, int feature, double miss_price) { return test_bit(row, feature) ? -1 : miss_price; }

Placement placement_at(const Viewpoint& viewpoint, std::span<const HalfSpace> features, Bits row) {
  Placement placement{viewpoint};
  for (int j = 0; j < static_cast<int>(features.size()); ++j) {
    const int excess = static_cast<int>(test_bit(row, j)) - static_cast<int>(features[j].contains(viewpoint));
    placement.spurious += static_cast<int>(excess > 0);
    placement.missed += static_cast<int>(excess < 0);
  }
  return placement;
}

/// Of equally good cells, the widest.
double cheapest_angle(const RingCut& cut, Bits row, double miss_price) {
  constexpr double kTie = 1e-7;
  double cost = 0;
  double least = std::numeric_limits<double>::infinity();
  Stretch best{0, 0};
  cut.walk([&](int j, bool visible) { cost += (visible ? 1 : -1) * price_of_showing(row, j, miss_price); },
           [&](const Stretch& stretch) {
             if (cost < least - kTie || (cost < least + kTie && stretch.length > best.length)) {
               least = cost;
               best = stretch;
             }
           });
  return best.middle;
}

constexpr double kGoldenAngle = kTurn / (std::numbers::phi * std::numbers::phi);

std::vector<Viewpoint> even_sphere_grid(int count) {
  std::vector<Viewpoint> grid(count);
  for (int k = 0; k < count; ++k) {
    grid[k] = viewpoint_at(k * kGoldenAngle, std::asin(1 - (2.0 * k + 1) / count));
  }
  return grid;
}

/// Searches discs of shrinking radius. Only the features whose edge is near enough to matter are kept.
Viewpoint zoom_in(Viewpoint best, double radius, std::span<const HalfSpace> features, Bits row, double miss_price) {
  constexpr int kPoints = 24;
  std::vector<std::pair<HalfSpace, double>> near;
  for (int j = 0; j < static_cast<int>(features.size()); ++j) {
    near.emplace_back(features[j], price_of_showing(row, j, miss_price));
  }
  const auto cost_at = [&](const Viewpoint& v) {
    double cost = 0;
    for (const auto& [feature, price] : near) {
      cost += static_cast<double>(feature.contains(v)) * price;
    }
    return cost;
  };
  for (int level = 0; level < 10 && !near.empty(); ++level, radius /= 2) {
    std::erase_if(near,
                  [&](const auto& n) { return std::abs(n.first.normal.dot(best) - n.first.threshold) > 2 * radius; });
    const SphereRing rim = SphereRing::about(best, radius);
    double least = cost_at(best);
    for (int k = 1; k <= kPoints; ++k) {
      const double outward = std::sqrt(static_cast<double>(k) / kPoints);
      const Viewpoint v = (rim.centre + outward * (rim.at(k * kGoldenAngle) - rim.centre)).normalized();
      if (const double cost = cost_at(v); cost < least) {
        least = cost;
        best = v;
      }
    }
  }
  return best;
}

}  // namespace

std::vector<Placement> place_views(Space space, std::span<const HalfSpace> features, const SignMatrix& rows,
                                   double miss_price) {
  if (space == Space::kCircle) {
    const RingCut cut(SphereRing(), features);
    return parallel_map(rows.views(), [&](int i) {
      return placement_at(viewpoint_at(cheapest_angle(cut, rows.row(i), miss_price)), features, rows.row(i));
    });
  }
  const Candidates grid(even_sphere_grid(1000), features);  // Neighbours are 6.4 degrees apart.
  return parallel_map(rows.views(), [&](int i) {
    const Viewpoint& rough = grid.best_for(rows.row(i), miss_price);
    return placement_at(zoom_in(rough, to_radians(8), features, rows.row(i), miss_price), features, rows.row(i));
  });
}

}  // namespace vantage
