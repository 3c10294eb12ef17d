#include "vantage/inspection/disagreements.h"

#include <algorithm>
#include <map>

#include "correspondences.h"
#include "tuning.h"
#include "vantage/core/parallel.h"
#include "vantage/features/tracks.h"

namespace vantage {
namespace {

std::vector<Track> tracks_of(const ObjectModel& model) {
  std::vector<Track> tracks(model.visibility.features.size());
  for (int view = 0; view < model.size(); ++view) {
    const KeypointFeatures& features = model.words.detected[view];
    for (int keypoint = 0; keypoint < std::ssize(features); ++keypoint) {
      if (features[keypoint] >= 0) {
        tracks[features[keypoint]].push_back({view, keypoint});
      }
    }
  }
  return tracks;
}

/// Says where in a query view the model's features should lie.
class FeatureLocator {
 public:
  FeatureLocator(const ObjectModel& model, const QueryView& query) : model_(model), query_(query) {}

  /// The place is carried over from the nearest view that detected the feature, and kept within the picture. A word
  /// that no view has is put in the middle.
  Point operator()(const Track& track) {
    if (track.empty()) {
      return query_.image->window.centre;
    }
    const auto [view, keypoint] = std::ranges::max(track, {}, [&](const TrackElement& sighting) {
      return model_.visibility.viewpoints[sighting.view].dot(query_.viewpoint);
    });
    const PointTransfer& transfer = transfers_.try_emplace(view, model_, view, query_).first->second;
    const Point at = transfer(model_.images[view].keypoints[keypoint].at);
    const auto [middle, size] = query_.image->window;
    const Point most = (size - Point(query_.image->pixel, query_.image->pixel)) / 2.0F;
    return middle + Point(std::clamp((at - middle).real(), -most.real(), most.real()),
                          std::clamp((at - middle).imag(), -most.imag(), most.imag()));
  }

 private:
  const ObjectModel& model_;
  const QueryView& query_;
  std::map<int, PointTransfer> transfers_;
};

/// From 0 to 1: a miss is surprising if the reference views saw the feature, and it is seldom missed elsewhere.
double firmness(const Track& track, std::span<const int> references, int visible_from) {
  const auto seen = std::ranges::count_if(
      references, [&](int view) { return std::ranges::binary_search(track, view, {}, &TrackElement::view); });
  return static_cast<double>(seen + 1) / 3 * std::min(1.0, static_cast<double>(track.size()) / (visible_from + 1));
}

/// From 0 at the edge of the region to 1 a quarter turn outside it. It is 0 for a feature that is visible nowhere.
double remoteness(const HalfSpace& region, const Viewpoint& viewpoint) {
  if (region.threshold >= 1) {
    return 0;
  }
  const double outside =
      std::acos(std::clamp(region.normal.dot(viewpoint), -1.0, 1.0)) - std::acos(std::max(-1.0, region.threshold));
  return std::clamp(outside / std::acos(0.0), 0.0, 1.0);
}

}  // namespace

std::vector<std::vector<Disagreement>> find_disagreements(const ObjectModel& model, std::span<const QueryView> queries,
                                                          std::span<const PixelCheck> checks) {
  const std::vector<HalfSpace>& regions = model.visibility.features;
  const std::vector<Track> tracks = tracks_of(model);
  const SignMatrix trained = predict(model.visibility);
  return parallel_map(static_cast<int>(queries.size()), [&](int i) {
    const QueryView& query = queries[i];
    const PixelCheck& check = checks[i];
    std::vector<Disagreement> found;
    std::vector<bool> detected(regions.size());
    for (size_t keypoint = 0; keypoint < check.features.size(); ++keypoint) {
      if (const int feature = check.features[keypoint]; feature >= 0) {
        detected[feature] = true;
        if (!regions[feature].contains(query.viewpoint)) {
          found.push_back(
              {feature, true, query.image->keypoints[keypoint].at, remoteness(regions[feature], query.viewpoint)});
        }
      }
    }
    FeatureLocator locate(model, query);
    for (int feature = 0; feature < std::ssize(regions); ++feature) {
      if (regions[feature].contains(query.viewpoint) && !detected[feature]) {
        found.push_back({feature, false, locate(tracks[feature]),
                         firmness(tracks[feature], check.references, count_bits(trained.column(feature)))});
      }
    }
    for (Disagreement& disagreement : found) {
      disagreement.score = kMostWithoutDefect * disagreement.score + check.faults.at(disagreement.at);
    }
    return found;
  });
}

}  // namespace vantage
