#include "vantage/viewpoints/solution.h"

#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"

namespace vantage {

Solution select_views(const Solution& solution, const std::vector<int>& views) {
  return {{solution.words.vocabulary, pick(solution.words.detected, views)},
          select_views(solution.scene, views),
          solution.steps,
          {solution.visibility.space, pick(solution.visibility.viewpoints, views), solution.visibility.features},
          all_indices(static_cast<int>(views.size())),
          pick(solution.rows, views),
          solution.closed,
          solution.held_roll};
}

void triangulate_words(Solution& solution, std::span<const ImageFeatures> images) {
  Reconstruction& scene = solution.scene;
  std::vector<ScenePoint> words(solution.words.vocabulary.size());
  for (const int view : those_of(scene.posed(), [&](int one) { return scene.evidence[one].fitted; })) {
    for (int keypoint = 0; keypoint < images[view].size(); ++keypoint) {
      if (const int word = solution.words.detected[view][keypoint]; word >= 0) {
        words[word].measurements.push_back(measurement_of(images[view], view, keypoint));
      }
    }
  }
  for (ScenePoint& word : words) {
    // Two rays that a turntable has matched nearly always meet, so it takes a third to prove a point.
    const auto position = word.measurements.size() < 3 ? std::nullopt : triangulate(scene, word.measurements);
    if (position && std::ranges::all_of(word.measurements, [&](const Measurement& seen) {
          return fitness(scene.misfit(*position, seen)) > 0;
        })) {
      word.position = *position;
      scene.points.push_back(std::move(word));
    }
  }
}

}  // namespace vantage
