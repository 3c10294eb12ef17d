#include "leftovers.h"

#include <fmt/core.h>

#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/disjoint_sets.h"
#include "vantage/core/sequences.h"
#include "vantage/viewpoints/estimate.h"
#include "vantage/viewpoints/layout.h"
#include "vantage/viewpoints/locate.h"

namespace vantage {
namespace {

std::vector<int> unplaced_views(const SolvedCapture& solved, const ImageSet& set) {
  return those_of(set.usable(), [&](int view) { return !solved.solution.scene.poses[view]; });
}

bool is_in_group(const SolvedCapture& solved, const ViewGroup& group, int view) {
  return std::ranges::count(group.views, solved.leaders[view]) > 0;
}

/// A repeat has its leader's camera, unless it was measured on its own.
Location as_repeat(const Solution& solution, const ImageSet& set, std::optional<Location> found, int view, int leader) {
  if (found && !found->points.empty()) {
    return std::move(*found);
  }
  PoseEvidence evidence = solution.scene.evidence[leader];
  evidence.fitted = evidence.fitted && solution.scene.from_turntable;
  const ImageFeatures& own = set.features[view];
  const ImageFeatures& led = set.features[leader];
  const double roll = std::arg(fit_alignment(led, own, match_views(led, own, {})).spin);
  return {rolled(solution.scene.pose(leader), evidence.fitted ? kPi * std::round(roll / kPi) : roll),
          solution.scene.lens(leader), evidence,
          found ? std::move(found->words) : solution.words.vocabulary.detect(own)};
}

}  // namespace

void place_leftovers(SolvedCapture& solved, const ImageSet& set, std::span<const ViewGroup> set_aside,
                     std::optional<Space> space) {
  Solution& solution = solved.solution;
  const Reconstruction& scene = solution.scene;
  std::vector<int> waiting = unplaced_views(solved, set);
  for (const ViewGroup& group : set_aside) {
    std::erase_if(waiting, [&](int view) { return is_in_group(solved, group, view); });
  }
  if (waiting.empty()) {
    return;
  }
  if (solution.visibility.space == Space::kCircle) {
    fit_regions(solution);
  }
  auto found = locate_pictures(solution, set.features, each_of(waiting, [&](int view) { return &set.features[view]; }));
  for (size_t i = 0; i < waiting.size(); ++i) {
    if (found[i] && solved.leaders[waiting[i]] == waiting[i]) {
      add_view(solution, waiting[i], std::move(*found[i]));
    }
  }
  for (size_t i = 0; i < waiting.size(); ++i) {
    if (const int leader = solved.leaders[waiting[i]]; leader != waiting[i] && scene.poses[leader]) {
      add_view(solution, waiting[i], as_repeat(solution, set, std::move(found[i]), waiting[i], leader));
    }
  }
  read_layout(solution, solved.leaders, space);
}

void group_leftovers(const Reconstruction& scene, const ViewGraph& graph, std::vector<ViewGroup>& set_aside) {
  const auto is_loose = [&](int view) {
    return !scene.poses[view] && std::ranges::none_of(set_aside, [&](const ViewGroup& group) {
      return std::ranges::count(group.views, view) > 0;
    });
  };
  DisjointSets tied(graph.size());
  for (const auto& [pair, edge] : graph.edges()) {
    if (std::ssize(edge.matches) >= kLeastMatches && is_loose(pair.a) && is_loose(pair.b)) {
      tied.join(pair.a, pair.b);
    }
  }
  std::map<int, ViewGroup> groups;
  for (const int view : those_of(graph.views(), is_loose)) {
    groups[tied.root(view)].views.push_back(view);
  }
  std::ranges::move(std::views::values(groups), std::back_inserter(set_aside));
}

void set_aside_leftovers(SolvedCapture& solved, ImageSet& set, std::span<const ViewGroup> set_aside) {
  const Solution& solution = solved.solution;
  const std::vector<int> unplaced = unplaced_views(solved, set);
  for (const int view : unplaced) {
    mark_unrelated(set.images[view]);
  }
  for (const ViewGroup& group : set_aside) {
    const std::vector<int> views = those_of(unplaced, [&](int view) { return is_in_group(solved, group, view); });
    if (views.size() < kLeastGroup) {
      continue;
    }
    for (const int view : views) {
      set.images[view].status = "other_object";
      set.images[view].cause = "it belongs to a group of views that nothing ties to the rest";
    }
    // The colours of a part of a turn, or of what lies behind a moving camera, say little of the rest.
    const bool sure = group.other_colours && solution.steps.camera_motion.fixed && solution.closed &&
                      solution.visibility.space == Space::kCircle;
    solved.doubts.push_back(
        {sure ? 0 : kEvenRisk,
         "other_object",
         fmt::format("{} more images, such as {{0}}, show another object{}. `vantage batch` orders each group.",
                     views.size(), sure ? "" : ", or a piece of this one that nothing ties to the rest"),
         {views.front()}});
  }
  // Many strays are more likely views of this object that match badly.
  const std::vector<int> strays = those_of(unplaced, [&](int view) { return set.images[view].status == "unrelated"; });
  const double share = static_cast<double>(strays.size()) / static_cast<double>(strays.size() + solution.order.size());
  if (strays.size() >= kLeastGroup && missing_risk(share) >= kMostRisk) {
    solved.doubts.push_back(
        {missing_risk(share), "left_out",
         fmt::format("{} images, such as {{0}}, match no other. If they show this object, take more "
                     "photographs between them and the rest, in the same light.",
                     strays.size()),
         strays});
  }
}

}  // namespace vantage
