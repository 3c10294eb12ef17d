#include "vantage/cameras/rotation_graph.h"

#include "consensus.h"
#include "depth_signs.h"
#include "search.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Small captures have wide steps, and can afford more partners.
constexpr int kPartnersInAll = 2600;
/// The weight of the edges at which a place is right half the time.
constexpr double kEvenOdds = 0.6;
/// How far off the views are at full confidence. Less confident ones are farther.
constexpr double kRotationUncertainty = to_radians(9);

/// The evidence of one view's own edges, of which at most `hold` counts. Nothing if they could be chance.
std::optional<PoseEvidence> evidence_for(int view, const Averaged& fit, std::span<const RelativeRotation> edges,
                                         double hold) {
  double weight = 0;
  std::vector<Vote> dissent;
  for (size_t i = 0; i < edges.size(); ++i) {
    if (const RelativeRotation& edge = edges[i]; edge.a == view || edge.b == view) {
      weight += edge.weight() * fit.agreements[i];
      const Eigen::Matrix3d proposed =
          (edge.b == view ? edge.rotation() : edge.rotation().transpose()) * fit.rotations[edge.a + edge.b - view];
      if (likeness_of(proposed, fit.rotations[view]) == 0) {
        dissent.push_back({proposed, edge.weight() * (1 - fit.agreements[i])});
      }
    }
  }
  hold = std::min(hold, weight);
  if (hold < kEvenOdds / 2) {
    return std::nullopt;
  }
  const double confidence =
      hold / (hold + kEvenOdds) * std::max(0.0, 1 - std::pow(consensus(dissent).weight / weight, 2));
  return PoseEvidence::rough(confidence, std::min(kPi, kRotationUncertainty / std::pow(confidence + 1e-3, 2)));
}

/// Whether two sure edges of a view have different axes. On a circle they all have nearly one.
bool axes_cross(int view, const Averaged& fit, std::span<const RelativeRotation> edges) {
  std::vector<Eigen::Vector3d> axes;
  for (size_t i = 0; i < edges.size(); ++i) {
    const RelativeRotation& edge = edges[i];
    if ((edge.a == view || edge.b == view) && edge.has_depth && edge.weight() * fit.agreements[i] > kEvenOdds) {
      const Eigen::Vector3d axis = axes.emplace_back((edge.a == view ? edge.level_a : edge.level_b).row(0));
      if (std::ranges::any_of(axes, [&](const auto& other) { return std::abs(axis.dot(other)) < std::cos(kPi / 4); })) {
        return true;
      }
    }
  }
  return false;
}

/// The median similarity of pairs taken by id, which says nothing of viewpoints, within what unrelated pictures show.
double chance_similarity(ViewGraph& graph) {
  const std::vector<ViewPair> pairs = even_sample(pairs_along(graph.views(), 3, true), 96);
  graph.add(pairs);
  const double usual = median(each_of(pairs, [&](ViewPair pair) { return graph.similarity(pair.a, pair.b); }));
  return std::clamp(usual, kUsualChance / 3, 2 * kUsualChance);
}

/// With views counted by their place among the graph's.
std::vector<RelativeRotation> relative_rotations(const ViewGraph& graph, double chance) {
  const std::vector<int> places = places_in(graph.views(), graph.size());
  const std::vector<ViewPair> pairs = each_of(graph.edges(), [](const auto& entry) { return entry.first; });
  auto measured = parallel_map(static_cast<int>(pairs.size()), [&](int i) {
    return measure_relative_rotation(graph.image(pairs[i].a), graph.image(pairs[i].b),
                                     graph.edges().at(pairs[i]).matches, chance);
  });
  std::vector<RelativeRotation> edges;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (std::optional<RelativeRotation>& edge = measured[i]) {
      edge->a = places[pairs[i].a];
      edge->b = places[pairs[i].b];
      edges.push_back(*edge);
    }
  }
  settle_depth_signs(static_cast<int>(graph.views().size()), edges);
  return edges;
}

}  // namespace

RotationFit fit_rotations(ViewGraph& graph, std::uint64_t seed) {
  const std::vector<int>& views = graph.views();
  const int count = static_cast<int>(views.size());
  graph.add_likeliest(views, views, kPartnersInAll / count);
  const double chance = chance_similarity(graph);
  const std::vector<RelativeRotation> edges = relative_rotations(graph, chance);
  const RotationTrial best = search_rotations(count, edges, Crowding(graph, chance), seed);
  std::vector<double> weights = best.fit.agreements;
  for (size_t i = 0; i < edges.size(); ++i) {
    weights[i] *= edges[i].weight();
  }
  const std::vector<double> holds = assemble_views(count, edges, weights).holds;

  RotationFit fit{Reconstruction::blank(graph.images()), best.explained, best.crowding, 0, chance};
  for (int place = 0; place < count; ++place) {
    if (const std::optional<PoseEvidence> evidence = evidence_for(place, best.fit, edges, holds[place])) {
      fit.scene.poses[views[place]] = aimed_camera(best.fit.rotations[place]);
      fit.scene.evidence[views[place]] = *evidence;
      fit.crossing += axes_cross(place, best.fit, edges) ? 1.0 / count : 0;
    }
  }
  stand_upright(fit.scene);
  return fit;
}

std::optional<std::pair<CameraPose, PoseEvidence>> locate_by_rotations(const Reconstruction& scene,
                                                                       std::vector<RelativeRotation> edges) {
  // The picture is number 0, and its neighbours follow. Their viewpoints count, not where they happen to point.
  std::vector<Eigen::Matrix3d> rotations(1);
  std::vector<Vote> votes;
  double surest = 0;
  for (RelativeRotation& edge : edges) {
    const CameraPose& known = scene.pose(edge.a);
    const Eigen::Vector3d aside = known.translation.normalized().cross(Eigen::Vector3d::UnitZ());
    const Eigen::Matrix3d& rotation = rotations.emplace_back(rotation_by(aside) * known.rotation);
    surest = std::max(surest, scene.evidence[edge.a].confidence);
    votes.push_back({edge.rotation() * rotation, edge.weight()});
    votes.push_back({edge.mirrored().rotation() * rotation, kMirroredTrust * edge.weight()});
    edge.a = static_cast<int>(rotations.size()) - 1;
    edge.b = 0;
  }
  if (edges.empty()) {
    return std::nullopt;
  }
  rotations.front() = consensus(votes).rotation;
  const Averaged fit = average_rotations(std::move(rotations), 1, edges);
  std::optional<PoseEvidence> evidence = evidence_for(0, fit, edges, HUGE_VAL);
  if (!evidence) {
    return std::nullopt;
  }
  evidence->confidence = std::min(evidence->confidence, surest);
  return std::pair(aimed_camera(fit.rotations.front()), *evidence);
}

}  // namespace vantage
