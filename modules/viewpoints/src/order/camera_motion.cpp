#include "camera_motion.h"

#include "vantage/core/disjoint_sets.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// At the weakest joints, free matching may find this many times what the constraint does.
constexpr float kMostFreeGain = 2.0F;

/// The way that the surface moves between the pairs: along the rows, unless it clearly does along the columns.
Point drift_of(const ViewGraph& graph, std::span<const ViewPair> pairs) {
  std::array<std::vector<float>, 2> motions;
  for (const auto [a, b] : pairs) {
    Point sum;
    for (const Match& match : graph.matches(a, b)) {
      sum += (graph.image(b).keypoints[match.b].at - graph.image(a).keypoints[match.a].at) / graph.image(a).pixel;
    }
    motions[0].push_back(std::abs(sum.real()) / graph.match_count(a, b));
    motions[1].push_back(std::abs(sum.imag()) / graph.match_count(a, b));
  }
  return median(motions[1]) > 2 * median(motions[0]) + 1 ? Point(0, 1) : Point(1, 0);
}

/// How far a pair's matches move across the drift, as a share of the window, beyond what a turntable explains. Whatever
/// its depth, a point on one sinks in proportion to its distance from the axis.
float shake_of(const ViewGraph& graph, ViewPair pair, Point drift) {
  std::vector<Point> moves;  // The distance from the axis, and the sinking.
  float moment = 0;
  float spread = 1e-6F;
  for (const Match& match : graph.matches(pair.a, pair.b)) {
    const auto local = [&](int view, int keypoint) {
      return graph.image(view).window.local(graph.image(view).keypoints[keypoint].at) * std::conj(drift);
    };
    const Point from = local(pair.a, match.a);
    const Point to = local(pair.b, match.b);
    const Point move = moves.emplace_back((from + to).real(), (to - from).imag());
    moment += move.real() * move.imag();
    spread += move.real() * move.real();
  }
  return median(each_of(moves, [&](Point move) { return std::abs(move.imag() - moment / spread * move.real()); }));
}

/// The similarities of the pairs that hold the views together best, the weakest first; 0 where nothing does.
std::vector<float> joint_similarities(const ViewGraph& graph, std::span<const int> views) {
  const auto likeness = [&](ViewPair pair) { return graph.similarity(pair.a, pair.b); };
  std::vector<ViewPair> pairs = graph.best_pairs(views, graph.size());
  std::ranges::stable_sort(pairs, std::greater(), likeness);
  DisjointSets tied(graph.size());
  std::vector<float> joints(views.size() - 1);
  for (auto joint = joints.rbegin(); const ViewPair pair : pairs) {
    if (tied.root(pair.a) != tied.root(pair.b)) {
      tied.join(pair.a, pair.b);
      *joint++ = likeness(pair);
    }
  }
  return joints;
}

}  // namespace

std::optional<ViewGraph> match_on_turntable(const ViewGraph& graph, std::span<const int> views, int partners) {
  constexpr float kHandShake = 0.022F;
  const std::vector<ViewPair> pairs = graph.best_pairs(views, 1);
  const Point drift = drift_of(graph, pairs);
  const float shake = median(each_of(pairs, [&](ViewPair pair) { return shake_of(graph, pair, drift); }));
  if (shake > kHandShake && 2 * pairs.size() >= views.size()) {
    return std::nullopt;
  }
  ViewGraph fixed = graph.constrained({views.begin(), views.end()}, {true, drift});
  fixed.add_likeliest(views, views, partners);
  // A true constraint finds more than free matching does. It fails where some frames are turned, cropped or zoomed.
  const bool holds =
      std::ranges::equal(joint_similarities(graph, views), joint_similarities(fixed, views),
                         [](float free, float constrained) { return free < kMostFreeGain * constrained + 0.01F; });
  return holds ? std::optional(std::move(fixed)) : std::nullopt;
}

}  // namespace vantage
