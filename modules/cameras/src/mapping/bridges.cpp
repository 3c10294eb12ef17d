#include "bridges.h"

#include <set>

#include "support.h"
#include "two_views.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// A view is bridged to this many partners, and each of those to one more of its nearest views.
constexpr int kBridges = 2;

/// The matches of a pair that lie near the epipolar lines of an essential matrix.
std::vector<Match> matches_along(const ViewGraph& graph, const Reconstruction& scene, ViewPair pair,
                                 const Eigen::Matrix3d& essential) {
  const ImageFeatures& a = graph.image(pair.a);
  const ImageFeatures& b = graph.image(pair.b);
  EpipolarGuide guide{Eigen::ArrayX2f(a.size(), 2), Eigen::ArrayX3f(b.size(), 3)};
  for (int i = 0; i < a.size(); ++i) {
    guide.rays.row(i) = scene.lens(pair.a).ray(measurement_of(a, pair.a, i).at).head<2>().cast<float>();
  }
  for (int i = 0; i < b.size(); ++i) {
    const Measurement seen = measurement_of(b, pair.b, i);
    const Eigen::Vector3d line = essential.transpose() * scene.lens(pair.b).ray(seen.at);
    // The lines of a pair without cameras are themselves a little off.
    const double reach = 2 * kInlierDeviations / std::sqrt(seen.precision) / scene.lens(pair.a).focal;
    guide.lines.row(i) = (line / line.head<2>().norm() / reach).cast<float>();
  }
  return match_along_lines(a, b, guide);
}

/// The pair's cameras give the lines if it has both, and its matches if not.
std::vector<Match> guided_matches(const ViewGraph& graph, const Reconstruction& scene, ViewPair pair) {
  if (scene.poses[pair.a] && scene.poses[pair.b]) {
    return matches_along(graph, scene, pair, essential_between(scene.pose(pair.a), scene.pose(pair.b)));
  }
  std::vector<Match> best;
  for (const CameraPose& pose : fit_relative_poses(ray_pairs(graph, scene, pair))) {
    std::vector<Match> matches = matches_along(graph, scene, pair, essential_between({}, pose));
    if (matches.size() > best.size()) {
      best = std::move(matches);
    }
  }
  return best;
}

}  // namespace

int bridge_wide_steps(ViewGraph& graph, const Reconstruction& scene, std::span<const int> views) {
  std::set<ViewPair> wanted;
  for (const int view : views) {
    const auto matches = [&](int other) { return graph.match_count(view, other); };
    const std::vector<int> partners = those_of(scene.posed(), [&](int other) { return matches(other) > 0; });
    for (const int partner : best_of(partners, kBridges, matches)) {
      wanted.insert(ViewPair::of(view, partner));
      for (const int other : nearest_views(scene, partner, kBridges + 1)) {
        wanted.insert(ViewPair::of(partner, other));
      }
    }
  }
  const std::vector<ViewPair> pairs = those_of(wanted, [&](ViewPair pair) { return !graph.is_guided(pair); });
  auto found =
      parallel_map(static_cast<int>(pairs.size()), [&](int i) { return guided_matches(graph, scene, pairs[i]); });
  return graph.offer_guided(pairs, std::move(found));
}

}  // namespace vantage
