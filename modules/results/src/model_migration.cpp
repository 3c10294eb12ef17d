#include "model_migration.h"

#include "vantage/cameras/frame.h"
#include "vantage/core/sequences.h"
#include "vantage/viewpoints/layout.h"
#include "vantage/viewpoints/order.h"
#include "vantage/visibility/fit_features.h"

namespace vantage {
namespace {

Point in_longer_sides(double width, double height) {
  return Point(width, height) / static_cast<float>(std::max(width, height));
}

/// The framing's region, unless the working copy has another shape and so shows all of its picture. Where a
/// close-up lay in its picture was not saved.
Window earlier_window(const Framing& framing, cv::Size copy) {
  const Point picture = in_longer_sides(framing.aspect, 1);
  const auto scaled = [&](double x, double y) { return Point(x * picture.real(), y * picture.imag()); };
  const cv::Rect2d& region = framing.region;
  const Point size = scaled(region.width, region.height);
  if (!framing.object_colours.empty() || std::abs(copy.aspectRatio() * size.imag() / size.real() - 1) > 0.05) {
    return {0, in_longer_sides(copy.width, copy.height)};
  }
  return {scaled(region.x - 0.5, region.y - 0.5) + size / 2.0F, size};
}

void add_points_as_features(ObjectModel& model, const std::vector<ImageFeatures>& keypoints) {
  const int first_word = static_cast<int>(model.visibility.features.size());
  const std::vector<int> first_keypoint = each_of(model.images, &ImageFeatures::size);
  for (int view = 0; view < model.size(); ++view) {
    for (int i = 0; i < keypoints[view].size(); ++i) {
      model.images[view].keypoints.push_back(keypoints[view].keypoints[i]);
      model.images[view].descriptors.push_back(keypoints[view].descriptors[i]);
    }
    model.words.detected[view].resize(model.images[view].size(), -1);
  }
  Sightings sightings;
  for (ScenePoint& point : model.scene.points) {
    for (Measurement& seen : point.measurements) {
      seen.keypoint += first_keypoint[seen.view];
      model.words.detected[seen.view][seen.keypoint] = first_word + static_cast<int>(sightings.size());
    }
    sightings.push_back(each_of(point.measurements, &Measurement::view));
  }
  std::ranges::copy(fit_features(model.visibility.space, model.visibility.viewpoints, sightings, kMissPrice),
                    std::back_inserter(model.visibility.features));
  // Those keypoints were found at this resolution.
  model.resolution = {400, 1000, 0.012};
}

}  // namespace

void migrate_model(ObjectModel& model, EarlierCameras earlier) {
  for (int view = 0; view < model.size(); ++view) {
    ImageFeatures& image = model.images[view];
    const cv::Size copy = model.views[view].grey.size();
    image.window = earlier_window(model.framing, copy);
    image.pixel = image.window.unit() / static_cast<float>(std::max(copy.width, copy.height));
    for (Keypoint& keypoint : image.keypoints) {
      keypoint.at = image.window.centre + image.window.unit() * keypoint.at;
      keypoint.log_size += std::log(image.window.unit());
    }
  }
  model.scene = earlier.scene.poses.empty() ? Reconstruction::blank(model.images) : std::move(earlier.scene);
  if (model.visibility.space == Space::kCircle) {
    model.held_roll = usual_roll(model.scene, model.scene.posed());
  }
  model.scene.evidence.clear();
  for (int view = 0; const auto& [confidence, uncertainty, roll] : earlier.views) {
    model.scene.evidence.push_back(PoseEvidence::rough(confidence, uncertainty));
    model.scene.evidence.back().fitted = model.scene.poses[view].has_value();
    if (!model.scene.poses[view]) {
      model.scene.poses[view] = aimed_camera(model.visibility.viewpoints[view], roll + model.held_roll);
    }
    ++view;
  }
  if (const FeatureOptions& options = model.feature_options; !model.framing.object_colours.empty()) {
    model.resolution = {options.working_size, options.max_keypoints, options.contrast_threshold};
  }
  if (!earlier.keypoints.empty()) {
    add_points_as_features(model, earlier.keypoints);
  }
}

}  // namespace vantage
