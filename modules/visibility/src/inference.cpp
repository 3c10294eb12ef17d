#include "vantage/visibility/inference.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <unordered_map>

#include "ring.h"
#include "vantage/core/error.h"
#include "vantage/core/parallel.h"
#include "vantage/core/random.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// The ring just inside a feature's edge, or just outside it. Every cell on the sphere meets such a ring, and no
/// ring runs along an edge, so equal and opposite features need no special care.
std::optional<SphereRing> ring_beside_edge(const HalfSpace& feature, bool inside) {
  const double radius = feature.radius() + (inside ? -kThinnestCell : kThinnestCell);
  return radius > 0 && radius < kPi ? std::optional(SphereRing::about(feature.normal, radius)) : std::nullopt;
}

std::vector<Stretch> common_stretches(const SphereRing& ring, std::span<const HalfSpace> features) {
  std::vector<Stretch> found;
  auto hidden = std::ssize(features);
  RingCut(ring, features)
      .walk([&](int, bool visible) { hidden += visible ? -1 : 1; },
            [&](const Stretch& stretch) {
              if (hidden == 0) {
                found.push_back(stretch);
              }
            });
  return found;
}

/// Solves for a few of the discs, adding one that the answer misses until it misses none.
std::optional<Viewpoint> common_point(std::span<const HalfSpace> discs) {
  std::vector<HalfSpace> binding;
  for (Viewpoint point = Viewpoint::UnitX(); binding.size() <= discs.size();) {
    const auto missed = std::ranges::min_element(
        discs, {}, [&](const HalfSpace& disc) { return disc.normal.dot(point) - disc.threshold; });
    if (missed == discs.end() || missed->contains(point)) {
      return point;
    }
    binding.push_back(*missed);
    const bool found = std::any_of(binding.rbegin(), binding.rend(), [&](const HalfSpace& disc) {
      const std::optional<SphereRing> ring = ring_beside_edge(disc, true);
      const std::vector<Stretch> stretches = ring ? common_stretches(*ring, binding) : std::vector<Stretch>();
      if (ring && !stretches.empty()) {
        point = ring->at(stretches[0].middle);
      }
      return !stretches.empty();
    });
    if (!found) {
      break;
    }
  }
  return std::nullopt;
}

/// A disc of radius r fits where the features, each shrunk by r, still meet. Bisects on r.
std::vector<Region> largest_common_disc(std::span<const HalfSpace> features) {
  const auto centre_for = [&](double radius) {
    std::vector<HalfSpace> shrunk;
    for (const HalfSpace& feature : features) {
      if (feature.threshold > -1) {
        const double left = feature.radius() - radius;
        shrunk.push_back(left > 0 ? HalfSpace{feature.normal, std::cos(left)} : HalfSpace::nowhere());
      }
    }
    return common_point(shrunk);
  };
  const std::optional<Viewpoint> any = centre_for(0);
  if (!any) {
    return {};
  }
  Region best{*any, 0};
  for (double too_wide = kPi; too_wide - best.radius > kThinnestCell;) {
    const double radius = (best.radius + too_wide) / 2;
    if (const std::optional<Viewpoint> centre = centre_for(radius)) {
      best = {*centre, radius};
    } else {
      too_wide = radius;
    }
  }
  return {best};
}

/// Numbers the sets of visible features met along rings. A set is known by the XOR of a random 64-bit key per feature.
class CellNumbers {
 public:
  explicit CellNumbers(std::span<const HalfSpace> features) : features_(features), keys_(features.size()) {
    Random random(1);
    std::ranges::generate(keys_, std::ref(random.engine()));
  }

  template <typename Visit>
  void walk(const SphereRing& ring, const Visit& visit) {
    std::uint64_t key = 0;
    RingCut(ring, features_)
        .walk([&](int feature, bool) { key ^= keys_[feature]; },
              [&](const Stretch& stretch) {
                visit(numbers_.try_emplace(key, static_cast<int>(numbers_.size())).first->second, stretch);
              });
  }

 private:
  std::span<const HalfSpace> features_;
  std::vector<std::uint64_t> keys_;
  std::unordered_map<std::uint64_t, int> numbers_;
};

/// A point of a cell, next to an edge.
struct Foothold {
  Viewpoint point = Viewpoint::UnitX();
  Eigen::Vector3d inward = Eigen::Vector3d::Zero();  ///< Away from that edge.
  double length = 0;                                 ///< Of the stretch whose middle it is.
};

/// A lower bound on the angle to the nearest edge, leaving out any nearer than `least`.
double clearance(const Viewpoint& point, std::span<const HalfSpace> features, double least) {
  double nearest = 1;
  for (const HalfSpace& feature : features) {
    const double gap = std::abs(feature.normal.dot(point) - feature.threshold);
    nearest = std::min(nearest, gap < least ? 1 : gap);
  }
  return nearest;
}

Region step_into_cell(const Foothold& foothold, std::span<const HalfSpace> features) {
  const Viewpoint& start = foothold.point;
  const Eigen::Vector3d tangent = (foothold.inward - foothold.inward.dot(start) * start).normalized();
  const Viewpoint inner = (start + tangent * clearance(start, features, 2 * kThinnestCell) / 2).normalized();
  const bool stayed =
      std::ranges::all_of(features, [&](const HalfSpace& f) { return f.contains(inner) == f.contains(start); });
  return {stayed ? inner : start, clearance(stayed ? inner : start, features, 0)};
}

std::vector<CellPart> sphere_cells(std::span<const HalfSpace> features) {
  if (std::ssize(features) > kMostFeaturesForSphereCells) {
    throw InputError("the cells of " + std::to_string(features.size()) +
                     " features on the sphere are too many to list; choose at most " +
                     std::to_string(kMostFeaturesForSphereCells) + " features");
  }
  CellNumbers numbers(features);
  std::vector<Foothold> footholds(1);  // With no edges, any point stands for the one cell.
  for (const HalfSpace& feature : features) {
    for (const bool inside : {true, false}) {
      const std::optional<SphereRing> ring = ring_beside_edge(feature, inside);
      if (!ring || std::abs(feature.threshold) >= 1) {
        continue;
      }
      numbers.walk(*ring, [&](int cell, const Stretch& stretch) {
        footholds.resize(std::max<std::size_t>(footholds.size(), cell + 1));
        if (stretch.length > footholds[cell].length) {
          footholds[cell] = {ring->at(stretch.middle), (inside ? 1 : -1) * feature.normal, stretch.length};
        }
      });
    }
  }
  return parallel_map(static_cast<int>(footholds.size()), [&](int cell) {
    return CellPart{cell, step_into_cell(footholds[cell], features)};
  });
}

Region region_on_circle(const Stretch& stretch) { return {viewpoint_at(stretch.middle), stretch.length / 2}; }

}  // namespace

std::vector<int> visible_features(std::span<const HalfSpace> features, const Viewpoint& viewpoint) {
  std::vector<int> visible = all_indices(static_cast<int>(features.size()));
  std::erase_if(visible, [&](int j) { return !features[j].contains(viewpoint); });
  return visible;
}

std::vector<Region> common_regions(Space space, std::span<const HalfSpace> features) {
  if (space == Space::kSphere) {
    return largest_common_disc(features);
  }
  std::vector<Region> regions;
  std::ranges::transform(common_stretches(SphereRing(), features), std::back_inserter(regions), region_on_circle);
  std::ranges::stable_sort(regions, std::greater(), &Region::radius);
  return regions;
}

std::vector<CellPart> list_cells(Space space, std::span<const HalfSpace> features) {
  if (space == Space::kSphere) {
    return sphere_cells(features);
  }
  std::vector<CellPart> parts;
  CellNumbers(features).walk(SphereRing(), [&](int cell, const Stretch& stretch) {
    parts.push_back({cell, region_on_circle(stretch)});
  });
  return parts;
}

std::vector<ArcEnd> arc_ends(std::span<const HalfSpace> features) {
  std::vector<ArcEnd> ends = RingCut(SphereRing(), features).ends;
  for (std::size_t k = 1; k < ends.size(); ++k) {
    if (ends[k].angle - ends[k - 1].angle < kThinnestCell) {
      ends[k].angle = ends[k - 1].angle;
    }
  }
  sort_ends(ends);
  return ends;
}

}  // namespace vantage
