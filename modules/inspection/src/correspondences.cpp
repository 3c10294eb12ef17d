#include "correspondences.h"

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

}  // namespace vantage
