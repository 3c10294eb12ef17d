#include "vantage/features/repeats.h"

#include <algorithm>
#include <cmath>

#include "vantage/core/angles.h"
#include "vantage/core/disjoint_sets.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// A repeat's parallax is its keypoints' own noise. A turn of three degrees moves them more.
constexpr float kRepeatParallax = 1.3F;
/// The nearest other viewpoint must show this many times the parallax of the repeats. In a dense sequence, whose
/// parallax grows step by step, it never does.
constexpr float kRepeatGap = 2.2F;
/// Nine in ten of its pixels keep their hue, at any exposure, and their grey levels correlate this well.
constexpr float kRepeatCorrelation = 0.995F;
/// Another exposure bends the tones, which lowers that by this much per square of its logarithm.
constexpr float kToneCurve = 0.25F;
/// A colour this bright may be clipped, so it does not follow the exposure.
constexpr float kClippedLevel = 240;
/// A hand rolls a repeat by less than this, apart from quarter turns. More is a turntable that is seen from above.
constexpr double kRepeatRoll = to_radians(10);
/// Each view is matched with the first number of partners, and with the second if one of those may repeat it.
constexpr int kProbedPartners = 3;
constexpr int kMostRepeats = 16;

bool is_copy(const ImageFeatures& a, const ImageFeatures& b) {
  return std::ranges::equal(a.keypoints, b.keypoints, {}, &Keypoint::at, &Keypoint::at);
}

float moving_parallax(const ViewGraph& graph, int view, int other) {
  std::vector<Match> matches = graph.matches(view, other);
  std::erase_if(matches, [&](const Match& match) { return graph.image(view).keypoints[match.a].still; });
  return parallax(graph.image(view), graph.image(other), matches);
}

/// A flat side, or a label that two sides bear, shows no parallax either. But only a repeat has the same pixels all
/// over.
bool pixels_agree(const ViewGraph& graph, int view, int other) {
  constexpr int kSide = 40;
  const ImageFeatures& a = graph.image(view);
  const ImageFeatures& b = graph.image(other);
  const Alignment alignment = fit_alignment(a, b, graph.matches(view, other));
  if (std::abs(std::remainder(std::arg(alignment.spin), kPi / 2)) > kRepeatRoll) {
    return false;
  }
  Eigen::Matrix2Xf levels(2, kSide * kSide);
  std::vector<float> hues;
  for (int i = 0; i < kSide * kSide; ++i) {
    const auto along = [](int cell, float size) { return size * ((static_cast<float>(cell) + 0.5F) / kSide - 0.5F); };
    const Point at =
        a.window.centre + Point(along(i % kSide, a.window.size.real()), along(i / kSide, a.window.size.imag()));
    if (b.window.contains(alignment(at)) &&
        a.colour_at(at).max(b.colour_at(alignment(at))).maxCoeff() < kClippedLevel) {
      levels.col(std::ssize(hues)) << a.colour_at(at).sum(), b.colour_at(alignment(at)).sum();
      hues.push_back(hue_distance(a.colour_at(at), b.colour_at(alignment(at))));
    }
  }
  if (hues.empty()) {
    return false;
  }
  auto shared = levels.leftCols(std::ssize(hues));
  const float exposure = std::log((shared.row(0).sum() + 1) / (shared.row(1).sum() + 1));
  shared.colwise() -= shared.rowwise().mean().eval();
  return quantile(hues, 0.9) < kSameHue && shared.row(0).normalized().dot(shared.row(1).normalized()) >
                                               kRepeatCorrelation - kToneCurve * exposure * exposure;
}

/// The partners of a view that show no parallax. Empty unless they stand clear of the rest.
std::vector<int> repeats_of(const ViewGraph& graph, int view) {
  auto shifts = each_of(graph.partners(view),
                        [&](int partner) { return std::pair(moving_parallax(graph, view, partner), partner); });
  std::ranges::sort(shifts);
  shifts.emplace_back(HUGE_VALF, -1);
  const auto ends_cluster = [&](size_t count) {
    return count < std::min<size_t>({kMostRepeats, graph.views().size() - 1, shifts.size()}) &&
           shifts[count - 1].first < kRepeatParallax && shifts[count].first > kRepeatGap * shifts[count - 1].first;
  };
  // Comparing pixels is slow, and a dense sequence has no cluster to begin with.
  if (std::ranges::none_of(std::views::iota(size_t{1}, shifts.size()), ends_cluster)) {
    return {};
  }
  std::vector<int> repeats;
  for (const auto& [shift, partner] : shifts) {
    if (shift >= kRepeatParallax || !pixels_agree(graph, view, partner)) {
      break;
    }
    repeats.push_back(partner);
  }
  return !repeats.empty() && ends_cluster(repeats.size()) ? repeats : std::vector<int>();
}

}  // namespace

std::vector<int> find_repeats(ViewGraph& graph) {
  // Images are sorted by content, so copies follow each other.
  DisjointSets sets(graph.size());
  std::vector<int> views;
  for (const int view : graph.views()) {
    if (!views.empty() && is_copy(graph.image(views.back()), graph.image(view))) {
      sets.join(views.back(), view);
    } else {
      views.push_back(view);
    }
  }
  graph.add_likeliest(views, views, kProbedPartners);
  const auto flat = parallel_map(graph.size(), [&](int view) {
    const std::vector<int>& partners = graph.partners(view);
    return !partners.empty() && moving_parallax(graph, view, partners.front()) < kRepeatParallax ? 1 : 0;
  });
  const std::vector<int> suspects = those_of(views, [&](int view) { return flat[view] == 1; });
  graph.add_likeliest(suspects, views, kMostRepeats);
  const auto repeats =
      parallel_map(static_cast<int>(suspects.size()), [&](int i) { return repeats_of(graph, suspects[i]); });
  for (size_t i = 0; i < suspects.size(); ++i) {
    for (const int repeat : repeats[i]) {
      sets.join(suspects[i], repeat);
    }
  }

  // The shot that is most like the other viewpoints stands for its own: it is sharp, well exposed and not zoomed.
  std::vector<float> likeness(graph.size());
  std::vector<int> best = all_indices(graph.size());
  for (const int view : views) {
    const auto other =
        std::ranges::find_if(graph.partners(view), [&](int one) { return sets.root(one) != sets.root(view); });
    likeness[view] = other == graph.partners(view).end() ? 0 : graph.similarity(view, *other);
  }
  for (const int view : views) {
    int& leader = best[sets.root(view)];
    leader = likeness[view] > likeness[leader] ? view : leader;
  }
  return each_of(all_indices(graph.size()), [&](int view) { return best[sets.root(view)]; });
}

}  // namespace vantage
