#include "correspondences.h"

#include "tuning.h"
#include "vantage/core/sequences.h"

namespace vantage {

QueryView training_query(const ObjectModel& model, int view) {
  const ModelView& own = model.views[view];
  return {&model.images[view],        own.grey, own.colours, model.visibility.viewpoints[view],
          model.words.detected[view], view};
}

std::vector<Match> shared_detections(const KeypointFeatures& a, const KeypointFeatures& b, int features) {
  std::vector<std::int16_t> keypoint_in_b(features, -1);
  for (size_t keypoint = 0; keypoint < b.size(); ++keypoint) {
    if (b[keypoint] >= 0) {
      keypoint_in_b[b[keypoint]] = static_cast<std::int16_t>(keypoint);
    }
  }
  std::vector<Match> shared;
  for (size_t keypoint = 0; keypoint < a.size(); ++keypoint) {
    if (a[keypoint] >= 0 && keypoint_in_b[a[keypoint]] >= 0) {
      shared.push_back({static_cast<std::uint16_t>(keypoint), static_cast<std::uint16_t>(keypoint_in_b[a[keypoint]])});
    }
  }
  return shared;
}

std::vector<Match> same_points(const ObjectModel& model, const QueryView& query, int view) {
  // Each of the paper's words stands for many points of the surface, so the pictures are matched afresh.
  if (!model.words.vocabulary.words_are_points()) {
    return match_views(*query.image, model.images[view], {});
  }
  return shared_detections(query.features, model.words.detected[view],
                           static_cast<int>(model.visibility.features.size()));
}

PointTransfer::PointTransfer(const ObjectModel& model, int view, const QueryView& query)
    : unit_(query.image->window.unit()) {
  const ImageFeatures& from = model.images[view];
  const std::vector<Match> shared =
      shared_detections(model.words.detected[view], query.features, static_cast<int>(model.visibility.features.size()));
  alignment_ =
      fit_alignment(from, *query.image,
                    {shared.begin(), shared.begin() + std::min<std::ptrdiff_t>(std::ssize(shared), kMatchesToAlign)});
  for (const Match& match : even_sample(shared, 3 * kMatchesToAlign)) {
    const Point at = from.keypoints[match.a].at;
    const Point parallax = query.image->keypoints[match.b].at - alignment_(at);
    if (std::norm(parallax / unit_) < kMostAnchorParallax * kMostAnchorParallax) {
      anchors_.push_back({at, parallax});
    }
  }
}

Point PointTransfer::operator()(Point at) const {
  // A point moves as the anchors nearest to it do.
  Point sum;
  float total = 1;
  for (const Anchor& anchor : anchors_) {
    const float closeness = 1 / (std::norm((anchor.at - at) / unit_) + kAnchorReach * kAnchorReach);
    sum += closeness * closeness * anchor.parallax;
    total += closeness * closeness;
  }
  return alignment_(at) + sum / total;
}

}  // namespace vantage
