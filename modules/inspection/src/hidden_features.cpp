#include "vantage/inspection/hidden_features.h"

#include <algorithm>
#include <map>

#include "correspondences.h"
#include "tuning.h"
#include "vantage/features/tracks.h"
#include "vantage/visibility/fit_features.h"

namespace vantage {
namespace {

/// The reference views' keypoints that fall in the spoiled part of a flagged query view.
std::vector<TrackElement> hidden_keypoints(const ObjectModel& model, const QueryView& query, const PixelCheck& check) {
  const double score = check.faults.peak();
  if (score < 1) {
    return {};
  }
  std::vector<TrackElement> hidden;
  for (const int view : check.references) {
    const PointTransfer transfer(model, view, query);
    for (int keypoint = 0; keypoint < model.images[view].size(); ++keypoint) {
      if (check.faults.at(transfer(model.images[view].keypoints[keypoint].at)) >
          std::max(kHidingRim * score, kMostWithoutDefect)) {
        hidden.push_back({view, keypoint});
      }
    }
  }
  return hidden;
}

HalfSpace widened(const VisibilityModel& visibility, const HalfSpace& region, std::span<const int> views) {
  constexpr double kGapPrice = 0.25;  // Of a detection: the region may take in a few more views to reach these.
  Sightings seen_from(1);
  for (int view = 0; view < std::ssize(visibility.viewpoints); ++view) {
    if (region.contains(visibility.viewpoints[view]) || std::ranges::count(views, view) > 0) {
      seen_from.front().push_back(view);
    }
  }
  return fit_features(visibility.space, visibility.viewpoints, seen_from, kGapPrice).front();
}

}  // namespace

int restore_hidden_features(ObjectModel& model, std::span<const QueryView> queries, std::span<PixelCheck> checks) {
  if (!model.words.vocabulary.words_are_points()) {
    return 0;
  }
  VisibilityModel& visibility = model.visibility;
  std::map<int, std::vector<int>> also_seen_from;
  for (size_t i = 0; i < queries.size(); ++i) {
    for (const TrackElement& hidden : hidden_keypoints(model, queries[i], checks[i])) {
      int& feature = model.words.detected[hidden.view][hidden.keypoint];
      if (feature < 0) {
        feature = static_cast<int>(visibility.features.size());
        visibility.features.push_back(HalfSpace::nowhere());
        also_seen_from[feature].push_back(hidden.view);
      }
      if (!visibility.features[feature].contains(queries[i].viewpoint)) {
        also_seen_from[feature].push_back(queries[i].model_view);
      }
    }
  }
  for (const auto& [feature, views] : also_seen_from) {
    visibility.features[feature] = widened(visibility, visibility.features[feature], views);
  }
  for (size_t i = 0; i < queries.size(); ++i) {
    KeypointFeatures& features = checks[i].features;
    std::ranges::transform(model.words.detected[queries[i].model_view], features, features.begin(),
                           [](int tracked, int checked) { return checked >= 0 ? checked : tracked; });
  }
  return static_cast<int>(also_seen_from.size());
}

}  // namespace vantage
