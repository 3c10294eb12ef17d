#include "vantage/viewpoints/ring/repeats.h"

#include <algorithm>

#include "vantage/core/disjoint_sets.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Crop units of parallax. Keypoints are located about this well; a turn of three degrees moves them further.
constexpr float kRepeatParallax = 0.004F;
/// The nearest other viewpoint must show this many times the parallax of the repeats. In a dense sequence, whose
/// parallax grows step by step, it never does.
constexpr float kRepeatGap = 2.2F;
/// A repeat is also this many times as similar as any other view. A label that two sides bear is flat too, but is not.
constexpr float kRepeatLikeness = 1.2F;
constexpr int kMostRepeats = 16;

/// Which keypoints of a view stay in their place even in the least alike of its partners, as a watermark's do.
std::vector<char> pinned_keypoints(const PairGraph& graph, int view, int far_view) {
  const ImageFeatures& a = graph.images()[view];
  const ImageFeatures& b = graph.images()[far_view];
  std::vector<char> pinned(a.size());
  for (const Match& match : match_views(a, b, {.fixed = true})) {
    pinned[match.a] = std::abs(a.keypoints[match.a].at - b.keypoints[match.b].at) < 2 * kRepeatParallax ? 1 : 0;
  }
  return pinned;
}

/// The partners that repeat a view. Empty unless they stand clear of its other partners.
std::vector<int> repeats_of(PairGraph& graph, int view, std::span<const int> shortlist, std::span<const char> pinned) {
  std::vector<int> repeats;
  float inside = 0;
  float outside = HUGE_VALF;
  float best_inside = 0;
  float best_outside = 0;
  int others = 0;
  for (const int partner : shortlist.first(std::min<size_t>(shortlist.size(), kMostRepeats))) {
    graph.add({ViewPair::of(view, partner)});
    std::vector<Match> matches = graph.matches(view, partner);
    std::erase_if(matches, [&](const Match& match) { return !pinned.empty() && pinned[match.a] != 0; });
    const float shift = parallax(graph.images()[view], graph.images()[partner], matches);
    if (shift < kRepeatParallax) {
      repeats.push_back(partner);
      inside = std::max(inside, shift);
      best_inside = std::max(best_inside, graph.similarity(view, partner));
    } else {
      outside = std::min(outside, shift);
      best_outside = std::max(best_outside, graph.similarity(view, partner));
      if (++others >= kProbedPartners + (repeats.empty() ? 0 : 2)) {
        break;
      }
    }
  }
  return others > 0 && best_inside > kRepeatLikeness * best_outside && outside > kRepeatGap * inside
             ? repeats
             : std::vector<int>();
}

}  // namespace

std::vector<int> find_repeats(Probe& probe) {
  PairGraph& graph = probe.graph;
  DisjointSets sets(graph.views());
  for (int view = 0; view < graph.views(); ++view) {
    const std::vector<int>& shortlist = probe.shortlist[view];
    if (repeats_of(graph, view, shortlist, {}).empty()) {
      continue;
    }
    for (const int repeat : repeats_of(graph, view, shortlist, pinned_keypoints(graph, view, shortlist.back()))) {
      sets.join(view, repeat);
    }
  }
  // The shot that is most like the other viewpoints stands for its own: it is sharp, well exposed and not zoomed.
  std::vector<float> likeness(graph.views());
  for (const auto& [pair, matches] : graph.pairs()) {
    if (sets.root(pair.a) != sets.root(pair.b)) {
      for (const int view : {pair.a, pair.b}) {
        likeness[view] = std::max(likeness[view], graph.similarity(pair.a, pair.b));
      }
    }
  }
  std::vector<int> best = all_indices(graph.views());
  for (int view = 0; view < graph.views(); ++view) {
    int& leader = best[sets.root(view)];
    leader = likeness[view] > likeness[leader] ? view : leader;
  }
  std::vector<int> leaders(graph.views());
  for (int view = 0; view < graph.views(); ++view) {
    leaders[view] = best[sets.root(view)];
  }
  return leaders;
}

}  // namespace vantage
