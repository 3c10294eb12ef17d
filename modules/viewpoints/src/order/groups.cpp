#include "groups.h"

#include "vantage/core/disjoint_sets.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// A step may be a link if it costs less than this above the usual one.
constexpr float kWidestLink = 2.6F;
/// It ties its views if they are also this many times as similar as chance, which one shape in two liveries is not.
constexpr float kTiedChances = 3.0F;
/// It takes this many views to go round an object.
constexpr size_t kLeastWholeRing = 12;
/// A colour is known if it lies this near one of the object's, with channels from 0 to 1.
constexpr float kPaletteReach = 0.08F;
/// A group has other colours if this share of its pictures is strange.
constexpr float kOtherColours = 0.1F;

/// SIFT sees only grey, so it matches one product in two colours.
bool agrees_in_colour(const ViewGraph& graph, ViewPair pair) {
  const ImageFeatures& a = graph.image(pair.a);
  const ImageFeatures& b = graph.image(pair.b);
  const auto distances = each_of(even_sample(graph.edges().at(pair).matches, 32), [&](const Match& match) {
    return hue_distance(a.colour_at(a.keypoints[match.a].at), b.colour_at(b.keypoints[match.b].at));
  });
  return median(distances) < kSameHue;
}

/// The share of a group's pictures that is in colours which the object has nowhere. That holds however it is turned.
float strange_share(const ViewGraph& graph, std::span<const int> object, std::span<const int> group) {
  const auto cells = [&](std::span<const int> views, size_t most) {
    Eigen::Matrix3Xf all(3, 0);
    for (const int view : even_sample(views, most)) {
      all.conservativeResize(3, all.cols() + kColourValues / 3);
      all.rightCols(kColourValues / 3) = graph.image(view).colours.reshaped(3, kColourValues / 3);
    }
    return all;
  };
  const Eigen::Matrix3Xf known = cells(object, kLeastWholeRing);
  const Eigen::Matrix3Xf own = cells(group, 4);
  float strange = 0;
  for (const auto& cell : own.colwise()) {
    strange += (known.colwise() - cell).colwise().squaredNorm().minCoeff() > std::pow(kPaletteReach, 2) ? 1 : 0;
  }
  return strange / static_cast<float>(own.cols());
}

/// The views of each set of tied ones, in the order of the tour; the largest set first.
std::vector<std::vector<int>> tied_groups(const ViewGraph& graph, const ViewTour& tour,
                                          const std::map<ViewPair, Step>& widths, float limit) {
  DisjointSets sets(graph.size());
  const std::vector<int> views = tour.views();
  for (const ViewPair pair : consecutive_frames(graph, views)) {
    sets.join(pair.a, pair.b);
  }
  for (const auto& [pair, step] : widths) {
    // A free camera's matches have been checked already.
    const bool alike = tour.guided
                           ? step.width < limit && graph.similarity(pair.a, pair.b) > kTiedChances * tour.steps.chance
                           : graph.match_count(pair.a, pair.b) >= kLeastMatches;
    if (alike && sets.root(pair.a) != sets.root(pair.b) && agrees_in_colour(graph, pair)) {
      sets.join(pair.a, pair.b);
    }
  }
  std::vector<std::vector<int>> groups(graph.size());
  for (const int view : views) {
    groups[sets.root(view)].push_back(view);
  }
  std::erase_if(groups, [](const std::vector<int>& group) { return group.empty(); });
  std::ranges::stable_sort(groups, std::greater(), &std::vector<int>::size);
  return groups;
}

/// Whether the views go all the way round by themselves, which leaves no room for any others.
bool closes_alone(ViewGraph& graph, const ViewTour& tour, std::span<const int> views, float limit) {
  const std::vector<ViewPair> links = pairs_along(views, 1, true);
  graph.add(links);
  return views.size() >= kLeastWholeRing && std::ranges::all_of(links, [&](ViewPair pair) {
           const StepCues cues = tour.steps.cues(graph, pair.a, pair.b);
           return cues.similarity > 0 && tour.steps.step(cues, cues.similarity).width < limit;
         });
}

}  // namespace

std::vector<ViewPair> consecutive_frames(const ViewGraph& graph, std::span<const int> views) {
  const auto time_of = [&](int view) {
    return std::pair(graph.image(view).time->clip, graph.image(view).time->seconds);
  };
  std::vector<int> frames = those_of(views, [&](int view) { return graph.image(view).time.has_value(); });
  std::ranges::sort(frames, {}, time_of);
  return those_of(pairs_along(frames, 1, false),
                  [&](ViewPair pair) { return time_of(pair.a).first == time_of(pair.b).first; });
}

std::vector<ViewGroup> find_foreign_groups(ViewGraph& graph, const ViewTour& tour,
                                           const std::map<ViewPair, Step>& widths) {
  const float usual = median(each_of(tour.links, &OrderLink::width));
  const float limit = usual + kWidestLink * (tour.on_turntable() ? 1 : 0.6F);
  const std::vector<std::vector<int>> groups = tied_groups(graph, tour, widths, limit);
  std::vector<int> group_of(graph.size());
  for (int group = 0; group < std::ssize(groups); ++group) {
    for (const int view : groups[group]) {
      group_of[view] = group;
    }
  }
  // Each smaller group hangs from the larger one that it has the narrowest step to.
  std::vector<std::pair<float, int>> nearest(groups.size(), {HUGE_VALF, 0});
  for (const auto& [pair, step] : widths) {
    if (const auto [larger, smaller] = std::minmax(group_of[pair.a], group_of[pair.b]); larger != smaller) {
      nearest[smaller] = std::min(nearest[smaller], {step.width, larger});
    }
  }

  const bool closed = groups.size() > 1 && closes_alone(graph, tour, groups.front(), limit);
  std::vector<ViewGroup> foreign;
  std::vector<int> foreign_of(groups.size(), -1);
  std::vector<int> object = groups.front();
  for (size_t group = 1; group < groups.size(); ++group) {
    const std::vector<int>& views = groups[group];
    const auto [width, parent] = nearest[group];
    const float strange = strange_share(graph, object, views);
    // Only its colours can keep a group apart that lies nearer than the usual step.
    const bool other_colours = strange > kOtherColours || (tour.on_turntable() && width < usual);
    const bool linked = tour.guided && width < limit;
    const bool large = views.size() >= kLeastWholeRing;
    // A moving camera's full turn leaves no room for any view that is not linked to it.
    const bool stray = !linked && ((closed && !tour.on_turntable()) || strange > kOtherColours);
    if (foreign_of[parent] >= 0 && (linked || other_colours)) {
      foreign_of[group] = foreign_of[parent];
      std::ranges::copy(views, std::back_inserter(foreign[foreign_of[group]].views));
    } else if (object.size() >= kLeastWholeRing && (large ? closed || other_colours : stray)) {
      foreign_of[group] = static_cast<int>(foreign.size());
      foreign.push_back({views, other_colours});
    } else {
      std::ranges::copy(views, std::back_inserter(object));
    }
  }
  return foreign;
}

}  // namespace vantage
