#pragma once

#include <functional>
#include <span>
#include <vector>

#include "vantage/features/view_graph.h"

namespace vantage {

struct TrackElement {
  int view = 0;
  int keypoint = 0;
};

/// The keypoints that make one word of the vocabulary, by rising view and at most one per view.
using Track = std::vector<TrackElement>;

/// Told of each merge: the track as it then is, and the quality of the match that made it.
using MergeListener = std::function<void(const Track&, float)>;

/// Whether a fixed camera's matches must fit one rigid turn, as all others do.
enum class Rigidity { kUnchecked, kChecked };

/// Clusters keypoints into words that behave like one surface point: merges the matches, closest first, and never two
/// keypoints of one view. The longest tracks come first.
std::vector<Track> build_tracks(const ViewGraph& graph, std::span<const ViewPair> pairs,
                                const MergeListener& listener = {}, Rigidity rigidity = Rigidity::kUnchecked);

/// Keeps at most `per_view` tracks for the sake of each view, preferring the earlier ones.
std::vector<Track> thin_tracks(std::vector<Track> tracks, int views, int per_view);

/// Keeps at most `most` tracks, shared evenly so that no part of the object goes without.
std::vector<Track> cap_tracks(std::vector<Track> tracks, int views, int most);

/// Per track, the views that have it: the columns of the visibility matrix.
std::vector<std::vector<int>> sightings_of(std::span<const Track> tracks);

}  // namespace vantage
