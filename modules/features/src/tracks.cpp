#include "vantage/features/tracks.h"

#include <algorithm>
#include <utility>

#include "vantage/core/disjoint_sets.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Two keypoints, numbered across all views.
struct Join {
  float distance = 0;
  int one = 0;
  int other = 0;
};

bool share_a_view(const Track& shorter, const Track& longer) {
  return std::ranges::any_of(shorter, [&](const TrackElement& sighting) {
    return std::ranges::binary_search(longer, sighting.view, {}, &TrackElement::view);
  });
}

}  // namespace

std::vector<Track> build_tracks(const ViewGraph& graph, std::span<const ViewPair> pairs, const MergeListener& listener,
                                Rigidity rigidity) {
  std::vector<Track> tracks;
  std::vector<int> first_of_view(graph.size());
  for (const int view : graph.views()) {
    first_of_view[view] = static_cast<int>(tracks.size());
    for (int keypoint = 0; keypoint < graph.image(view).size(); ++keypoint) {
      tracks.push_back({{view, keypoint}});
    }
  }
  std::vector<Join> joins;
  for (const ViewPair pair : pairs) {
    for (const Match& match :
         rigidity == Rigidity::kChecked ? graph.rigid_matches(pair.a, pair.b) : graph.matches(pair.a, pair.b)) {
      joins.push_back({match.distance, first_of_view[pair.a] + match.a, first_of_view[pair.b] + match.b});
    }
  }
  std::ranges::stable_sort(joins, {}, &Join::distance);

  DisjointSets sets(static_cast<int>(tracks.size()));
  for (const Join& join : joins) {
    int longer = sets.root(join.one);
    int shorter = sets.root(join.other);
    if (tracks[longer].size() < tracks[shorter].size()) {
      std::swap(longer, shorter);
    }
    if (longer != shorter && !share_a_view(tracks[shorter], tracks[longer])) {
      Track& kept = tracks[longer];
      const Track absorbed = std::exchange(tracks[shorter], {});
      const auto appended = kept.insert(kept.end(), absorbed.begin(), absorbed.end());
      std::ranges::inplace_merge(kept, appended, {}, &TrackElement::view);
      sets.join(longer, shorter);
      if (listener) {
        listener(kept, Match{.distance = join.distance}.quality());
      }
    }
  }
  std::erase_if(tracks, [](const Track& track) { return track.size() < 2; });
  std::ranges::stable_sort(tracks, std::greater(), &Track::size);
  return tracks;
}

std::vector<Track> thin_tracks(std::vector<Track> tracks, int views, int per_view) {
  std::vector<int> counts(views);
  std::vector<Track> kept;
  for (Track& track : tracks) {
    if (std::ranges::any_of(track, [&](const TrackElement& sighting) { return counts[sighting.view] < per_view; })) {
      for (const TrackElement& sighting : track) {
        ++counts[sighting.view];
      }
      kept.push_back(std::move(track));
    }
  }
  return kept;
}

std::vector<Track> cap_tracks(std::vector<Track> tracks, int views, int most) {
  for (int per_view = 256; std::ssize(tracks) > most && per_view > 0; per_view = per_view * 3 / 4) {
    tracks = thin_tracks(std::move(tracks), views, per_view);
  }
  tracks.resize(std::min<size_t>(tracks.size(), most));
  return tracks;
}

std::vector<std::vector<int>> sightings_of(std::span<const Track> tracks) {
  return each_of(tracks, [](const Track& track) { return each_of(track, &TrackElement::view); });
}

}  // namespace vantage
