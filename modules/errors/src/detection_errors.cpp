#include "vantage/errors/detection_errors.h"

#include "error_list.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/visibility/fit_features.h"

namespace vantage {
namespace {

/// Judges the placed pictures of one solution against a model, which may be that solution itself.
class DetectionJudge {
 public:
  DetectionJudge(const Solution& model, std::span<const ImageFeatures> model_images, const Solution& placed,
                 std::span<const ImageFeatures> images, std::span<const int> model_views)
      : model_(model),
        model_images_(model_images),
        placed_(placed),
        images_(images),
        model_views_(model_views),
        tracks_(tracks_of(model)),
        points_(model, model_images, tracks_),
        judged_(each_of(placed.words.detected,
                        [](const KeypointFeatures& words) {
                          return JudgedPicture{words, {}};
                        })),
        wrong_(judged_.size()) {
    for_each_picture(
        [&](int view) { wrong_[view] = weigh_detections(picture(view), model.visibility.features, points_); });
    allow_for_rivals();
  }

  /// The detections that are probably true. The paper's words are not points, so all of theirs stay.
  [[nodiscard]] std::vector<KeypointFeatures> true_detections() const {
    std::vector<KeypointFeatures> detected = each_of(judged_, &JudgedPicture::detected);
    for (size_t view = 0; view < detected.size() && model_.words.vocabulary.words_are_points(); ++view) {
      for (size_t keypoint = 0; keypoint < wrong_[view].size(); ++keypoint) {
        detected[view][keypoint] = wrong_[view][keypoint] < kLikelyWrong ? detected[view][keypoint] : -1;
      }
    }
    return detected;
  }

  /// One for each feature that enough true sightings with measured cameras agree on.
  [[nodiscard]] std::vector<ScenePoint> scene_points() const {
    // Two rays that a turntable has matched nearly always meet, so it takes a third to prove a point.
    const size_t least = model_.scene.from_turntable ? 3 : 2;
    std::vector<ScenePoint> points;
    for (int feature = 0; feature < std::ssize(tracks_); ++feature) {
      if (const std::optional<FeaturePoint>& point = points_[feature]) {
        std::vector<Measurement> kept = those_of(point->agreeing, [&](const Measurement& seen) {
          return model_.scene.evidence[seen.view].fitted && wrong_[seen.view][seen.keypoint] < kLikelyWrong;
        });
        if (kept.size() >= least) {
          points.push_back({point->position, std::move(kept), {}});
        }
      }
    }
    return points;
  }

  /// Against the model as it is by now.
  std::vector<JudgedPicture> list_errors() && {
    const ErrorLister lister(model_, model_images_, points_);
    for_each_picture([&](int view) { judged_[view].errors = lister.errors_of(picture(view), wrong_[view]); });
    return std::move(judged_);
  }

 private:
  void for_each_picture(const std::function<void(int)>& job) const {
    parallel_for(static_cast<int>(placed_.order.size()), [&](int rank) { job(placed_.order[rank]); });
  }

  [[nodiscard]] PlacedPicture picture(int view) const {
    const Reconstruction& scene = placed_.scene;
    return {images_[view],     judged_[view].detected, scene.pose(view),
            scene.lens(view),  scene.evidence[view],   placed_.visibility.viewpoints[view],
            model_views_[view]};
  }

  /// The fewer sightings a feature has beside those that seem wrong, the likelier it is that they are the wrong ones.
  void allow_for_rivals() {
    std::vector<double> suspects(tracks_.size());
    std::vector<double> others = each_of(tracks_, [](const Track& track) { return static_cast<double>(track.size()); });
    for (const int view : &model_ == &placed_ ? placed_.order : std::vector<int>()) {
      for (size_t keypoint = 0; keypoint < wrong_[view].size(); ++keypoint) {
        if (wrong_[view][keypoint] >= kLikelyWrong) {
          suspects[judged_[view].detected[keypoint]] += 1;
          others[judged_[view].detected[keypoint]] -= 1;
        }
      }
    }
    for_each_picture([&](int view) {
      for (size_t keypoint = 0; keypoint < wrong_[view].size(); ++keypoint) {
        if (const int feature = judged_[view].detected[keypoint]; feature >= 0) {
          const double rivals = std::max(1.0, std::min(suspects[feature], others[feature]));
          wrong_[view][keypoint] /= 1 + std::pow(rivals / (others[feature] + 1), 5);
        }
      }
    });
  }

  const Solution& model_;
  std::span<const ImageFeatures> model_images_;
  const Solution& placed_;
  std::span<const ImageFeatures> images_;
  std::span<const int> model_views_;
  std::vector<Track> tracks_;
  FeaturePoints points_;
  std::vector<JudgedPicture> judged_;
  std::vector<std::vector<double>> wrong_;  ///< Per image and keypoint, the probability.
};

/// Makes each arc or disc about the smallest that holds all its feature's sightings.
void enclose_sightings(Solution& solution) {
  constexpr double kNoPrice = 1e-4;
  VisibilityModel& model = solution.visibility;
  const std::vector<Viewpoint> viewpoints = pick(model.viewpoints, solution.order);
  const Sightings sightings =
      sightings_of(pick(solution.words.detected, solution.order), solution.words.vocabulary.size());
  model.features = fit_features(model.space, viewpoints, sightings, kNoPrice);
  for (size_t feature = 0; feature < sightings.size(); ++feature) {
    HalfSpace& region = model.features[feature];
    for (const int rank : sightings[feature]) {
      // A disc is only a local optimum.
      region.threshold =
          region.contains(viewpoints[rank]) ? region.threshold : region.normal.dot(viewpoints[rank]) - 1e-6;
    }
  }
}

}  // namespace

std::vector<JudgedPicture> judge_own_detections(Solution& solution, std::span<const ImageFeatures> images) {
  const std::vector<int> ids = all_indices(solution.scene.views());
  DetectionJudge judge(solution, images, solution, images, ids);
  if (solution.words.vocabulary.words_are_points()) {
    solution.words.detected = judge.true_detections();
    solution.scene.points = judge.scene_points();
    colour_points(solution.scene, images);
    enclose_sightings(solution);
  }
  return std::move(judge).list_errors();
}

std::vector<JudgedPicture> judge_new_detections(const Solution& model, std::span<const ImageFeatures> model_images,
                                                Solution& placed, std::span<const ImageFeatures> images,
                                                std::span<const int> model_views) {
  DetectionJudge judge(model, model_images, placed, images, model_views);
  placed.words.detected = judge.true_detections();
  return std::move(judge).list_errors();
}

}  // namespace vantage
