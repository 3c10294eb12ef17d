#include <algorithm>
#include <array>

#include "vantage/cameras/matching.h"
#include "vantage/core/parallel.h"
#include "vantage/core/random.h"

namespace vantage {
namespace {

/// On a tripod the background moves by less than this many pixels. Nothing that turns keeps so still, so one pair of
/// pictures is proof.
constexpr float kTripodPixels = 0.7F;
/// Held by hand, it moves as a whole to within this many pixels, and by at most this much roll, zoom and shift (in
/// picture units). So does an object between close views, so it takes two pairs that were drawn blindly.
constexpr float kHandPixels = 3;
constexpr float kMostSway = 0.15F;
constexpr int kVotesNeeded = 2;
/// Each view is compared with twice this many others, if half of a first few pairs show a background.
constexpr int kProbeRounds = 4;
constexpr int kFirstProbes = 8;
/// Something has changed between two pictures if this share of the keypoints lie in cells of a grid where nothing
/// keeps its place. Otherwise one picture repeats the other.
constexpr double kChangedShare = 0.15;
constexpr int kStillGrid = 10;
/// Picture units. A finer keypoint this near one of the background is taken for background too.
constexpr float kStillReach = 0.05F;

int still_cell(Point at) {
  const auto index = [](float value) {
    return std::clamp(static_cast<int>((value + 0.5F) * kStillGrid), 0, kStillGrid - 1);
  };
  return index(at.imag()) * kStillGrid + index(at.real());
}

/// The matches that follow `sway`, if there are enough and part of the picture has none.
std::vector<Match> following(const SceneView& a, const SceneView& b, std::vector<Match> matches, const Alignment& sway,
                             float pixels) {
  const std::vector<Keypoint>& keypoints = a.features.keypoints;
  std::erase_if(matches, [&](const Match& match) {
    return std::norm(sway(keypoints[match.a].at) - b.features.keypoints[match.b].at) > std::pow(pixels * a.pixel, 2);
  });
  std::array<bool, size_t{kStillGrid} * kStillGrid> still{};
  for (const Match& match : matches) {
    still[still_cell(keypoints[match.a].at)] = true;
  }
  const auto changed =
      std::ranges::count_if(keypoints, [&](const Keypoint& one) { return !still[still_cell(one.at)]; });
  const bool telling =
      matches.size() >= kLeastMatches && static_cast<double>(changed) > kChangedShare * a.features.size();
  return telling ? matches : std::vector<Match>();
}

/// The most matches that one small sway of the camera explains, from a few guesses by two matches each.
std::vector<Match> swaying(const SceneView& a, const SceneView& b) {
  constexpr int kGuesses = 32;  // Finds a background that has a third of the matches 97 times in 100.
  const std::vector<Match> matches = match_pictures(a.features, b.features);
  std::vector<Match> most;
  Random random(1);
  for (int guess = 0; guess < kGuesses && matches.size() >= kLeastMatches; ++guess) {
    const Match& one = matches[random.below(static_cast<int>(matches.size()))];
    const Match& other = matches[random.below(static_cast<int>(matches.size()))];
    const Point from = a.features.keypoints[one.a].at;
    const Point to = b.features.keypoints[one.b].at;
    const Point spin = (b.features.keypoints[other.b].at - to) / (a.features.keypoints[other.a].at - from);
    if (const Alignment sway{spin, to - spin * from};
        std::abs(spin - 1.0F) < kMostSway && std::abs(sway.shift) < kMostSway) {
      if (std::vector<Match> found = following(a, b, matches, sway, kHandPixels); found.size() > most.size()) {
        most = std::move(found);
      }
    }
  }
  return most;
}

}  // namespace

void drop_still_background(ViewGraph& graph) {
  const int views = graph.size();
  std::vector<std::map<std::pair<float, float>, int>> votes(views);
  const auto spot = [&](int view, int keypoint) {
    const Point at = graph.view(view).features.keypoints[keypoint].at;
    return std::pair(at.real(), at.imag());
  };
  const auto vote = [&](ViewPair pair, const std::vector<Match>& matches, int weight) {
    for (const Match& match : matches) {
      votes[pair.a][spot(pair.a, match.a)] += weight;
      votes[pair.b][spot(pair.b, match.b)] += weight;
    }
  };
  for (const auto& [pair, matches] : graph.pairs()) {
    vote(pair, following(graph.view(pair.a), graph.view(pair.b), matches, {}, kTripodPixels), kVotesNeeded);
  }

  const auto probe = [&](int i) {
    return ViewPair::of(i % views, (i + (1 + i / views) * views / (2 * kProbeRounds + 1)) % views);
  };
  const auto probed = [&](int count) {
    return parallel_map(count, [&](int i) { return swaying(graph.view(probe(i).a), graph.view(probe(i).b)); });
  };
  if (views > 2 * kProbeRounds &&
      2 * std::ranges::count_if(probed(kFirstProbes), &std::vector<Match>::empty) <= kFirstProbes) {
    const auto found = probed(kProbeRounds * views);
    for (int i = 0; i < std::ssize(found); ++i) {
      vote(probe(i), found[i], 1);
    }
  }

  std::vector<ViewPair> again;
  for (int view = 0; view < views; ++view) {
    if (!votes[view].empty()) {
      const auto moves = [&](int i) { return votes[view][spot(view, i)] < kVotesNeeded; };
      SceneView moving = graph.view(view);
      for (int i = 0; i < moving.features.size(); ++i) {
        if (!moves(i)) {
          moving.still.push_back(moving.features.keypoints[i].at);
        }
      }
      moving.features = keypoints_where(moving.features, moves);
      std::ranges::copy(graph.replace(view, std::move(moving)), std::back_inserter(again));
    }
  }
  graph.add(std::move(again));
}

SceneView without_known_background(SceneView closer, const SceneView& first) {
  closer.features = keypoints_where(closer.features, [&](int i) {
    return std::ranges::none_of(first.still, [&](Point spot) {
      return std::norm(spot - closer.features.keypoints[i].at) < kStillReach * kStillReach;
    });
  });
  return closer;
}

}  // namespace vantage
