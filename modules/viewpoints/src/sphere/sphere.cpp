#include "vantage/viewpoints/sphere/sphere.h"

#include <fmt/core.h>

#include "consensus.h"
#include "depth_signs.h"
#include "frame.h"
#include "search.h"
#include "support.h"
#include "vantage/core/log.h"
#include "vantage/core/parallel.h"
#include "vantage/core/random.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/features/pair_graph.h"

namespace vantage {
namespace {

/// This many views cover a sphere in steps that still match. Any others are placed between them.
constexpr int kMostKeyViews = 150;
/// Small captures have wide steps, and can afford more partners.
constexpr int kPartnersInAll = 2600;
/// Chance is the median of this many random pairs, kept within the similarities that unrelated pictures show.
constexpr int kChancePairs = 96;
constexpr double kLeastChance = 0.005;
constexpr double kMostChance = 0.03;
/// Loose views are strays if they are under one in this many; more of them are a part that failed to join.
constexpr int kViewsPerStray = 6;

/// The median similarity of pairs that do not look alike.
double chance_similarity(PairGraph& graph, Random& random) {
  std::vector<ViewPair> pairs;
  for (int k = 0; k < kChancePairs; ++k) {
    const int view = random.below(graph.views());
    pairs.push_back(ViewPair::of(view, (view + 1 + random.below(graph.views() - 1)) % graph.views()));
  }
  graph.add(pairs);
  std::vector<float> likeness = each_of(pairs, [&](const ViewPair& pair) { return graph.similarity(pair.a, pair.b); });
  return std::clamp<double>(median(likeness), kLeastChance, kMostChance);
}

std::vector<RelativeRotation> measure_view_graph(PairGraph& graph, double chance) {
  const auto images = graph.images();
  const auto shortlist = Signatures(images).nearest(kPartnersInAll / graph.views());
  std::vector<ViewPair> pairs;
  for (int view = 0; view < graph.views(); ++view) {
    for (const int partner : shortlist[view]) {
      pairs.push_back(ViewPair::of(view, partner));
    }
  }
  graph.add(pairs);
  pairs.clear();
  for (const auto& entry : graph.pairs()) {
    pairs.push_back(entry.first);
  }
  auto measured = parallel_map(static_cast<int>(pairs.size()), [&](int i) {
    return measure_relative_rotation(images[pairs[i].a], images[pairs[i].b], graph.pairs().at(pairs[i]), chance);
  });
  std::vector<RelativeRotation> edges;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (std::optional<RelativeRotation>& edge = measured[i]) {
      edge->a = pairs[i].a;
      edge->b = pairs[i].b;
      edges.push_back(*edge);
    }
  }
  settle_depth_signs(graph.views(), edges);
  return edges;
}

double crossing_share(const Averaged& fit, std::span<const RelativeRotation> edges) {
  std::vector<RelativeRotation> explained;
  for (size_t i = 0; i < edges.size(); ++i) {
    if (fit.agreements[i] > 0.5) {
      explained.push_back(edges[i]);
    }
  }
  double crossed = 0;
  for (int view = 0; view < std::ssize(fit.rotations); ++view) {
    crossed += axes_cross(view, explained) ? 1 : 0;
  }
  return crossed / static_cast<double>(fit.rotations.size());
}

/// Views that hang loose are strays if they are too few to be a part of the capture.
std::vector<int> strays_among(std::span<const Support> supports) {
  const auto loose = std::ranges::count_if(supports, [](const Support& support) { return !support.is_tied(); });
  std::vector<int> strays;
  for (int view = 0; view < std::ssize(supports); ++view) {
    if (!supports[view].is_tied() && kViewsPerStray * loose < std::ssize(supports)) {
      strays.push_back(view);
    }
  }
  return strays;
}

std::vector<Support> supports_of(const Averaged& fit, std::span<const RelativeRotation> edges) {
  const int views = static_cast<int>(fit.rotations.size());
  std::vector<double> weights(edges.size());
  for (size_t i = 0; i < edges.size(); ++i) {
    weights[i] = edges[i].weight() * fit.agreements[i];
  }
  const std::vector<double> holds = assemble_views(views, edges, weights).holds;
  return parallel_map(views, [&](int view) {
    Support support = support_of(view, fit, edges);
    support.weight = std::min(support.weight, holds[view]);
    return support;
  });
}

Sphere fit_key_views(std::span<const ImageFeatures> images, std::uint64_t seed) {
  PairGraph graph(images, {});
  Random random(seed);
  const double chance = chance_similarity(graph, random);
  const std::vector<RelativeRotation> edges = measure_view_graph(graph, chance);
  const Solution best = search_rotations(graph.views(), edges, Crowding(graph, chance), seed);
  return {.rotations = best.fit.rotations,
          .supports = supports_of(best.fit, edges),
          .strays = {},
          .chance = chance,
          .explained = best.explained,
          .crowding = best.crowding,
          .thickness = thickness_of(best.fit.rotations),
          .crossing = crossing_share(best.fit, edges)};
}

Sphere fit_through_key_views(std::span<const ImageFeatures> images, std::uint64_t seed) {
  const std::vector<int> keys = Signatures(images).spread(kMostKeyViews);
  std::vector<ImageFeatures> key_images = each_of(keys, [&](int view) { return images[view]; });
  const Sphere keyed = fit_key_views(key_images, seed);
  const Locator locator(key_images, keyed.rotations, keyed.chance);
  Sphere sphere = keyed;
  sphere.rotations.resize(images.size());
  sphere.supports.resize(images.size());
  parallel_for(static_cast<int>(images.size()), [&](int view) {
    const auto key = std::ranges::find(keys, view) - keys.begin();
    Location location =
        key < std::ssize(keys) ? Location{keyed.rotations[key], keyed.supports[key], {}} : locator.locate(images[view]);
    Support& support = location.support;
    if (key == std::ssize(keys) && support.neighbour >= 0) {
      support.weight = std::min(support.weight, keyed.supports[support.neighbour].weight);
    }
    for (int* other : {&support.neighbour, &support.look_alike}) {
      *other = *other < 0 ? -1 : keys[*other];
    }
    sphere.rotations[view] = location.rotation;
    sphere.supports[view] = support;
  });
  return sphere;
}

}  // namespace

bool Sphere::leaves_the_circle() const {
  // A plain round object crosses by chance, and wide steps bend a ring; neither does both.
  constexpr double kLeastThickness = 0.07;  // The sine of 4 degrees.
  // A single path that climbs and sinks has no crossing, but nine in ten of its views have two sure neighbours.
  constexpr double kFirmWeight = 5;
  const bool firm = !may_be_folded() && 10 * std::ranges::count_if(supports, [](const Support& one) {
                                          return one.weight < kFirmWeight;
                                        }) < std::ssize(supports);
  return thickness > kLeastThickness && (has_crossing_axes() || (firm && thickness > 2 * kLeastThickness));
}

Sphere fit_sphere(std::span<const ImageFeatures> images, std::uint64_t seed) {
  Sphere sphere =
      std::ssize(images) <= kMostKeyViews ? fit_key_views(images, seed) : fit_through_key_views(images, seed);
  sphere.strays = strays_among(sphere.supports);
  stand_upright(sphere.rotations);
  log_debug(fmt::format("sphere: chance {:.3f} explained {:.2f} crowding {:.3f} thickness {:.2f} crossing {:.2f}",
                        sphere.chance, sphere.explained, sphere.crowding, sphere.thickness, sphere.crossing));
  return sphere;
}

}  // namespace vantage
