#include "error_list.h"

#include "vantage/core/sequences.h"

namespace vantage {
namespace {

constexpr int kViewsAround = 4;

/// Further digits would mean nothing, and no detection is wrong for certain.
double in_hundredths(double probability) { return std::min(0.99, std::round(100 * probability) / 100); }

Point image_of(const Eigen::Vector3d& position, const CameraPose& pose, const Lens& lens) {
  const Eigen::Vector2f at = lens.project(pose(position)).cast<float>();
  return {at.x(), at.y()};
}

Point within_window(Point at, const ImageFeatures& image) {
  const auto [middle, size] = image.window;
  const Point most = (size - Point(image.pixel, image.pixel)) / 2.0F;
  return {std::clamp(at.real(), (middle - most).real(), (middle + most).real()),
          std::clamp(at.imag(), (middle - most).imag(), (middle + most).imag())};
}

}  // namespace

ErrorLister::ErrorLister(const Solution& model, std::span<const ImageFeatures> images, const FeaturePoints& points)
    : model_(model),
      images_(images),
      points_(points),
      ranks_(places_in(model.order, model.scene.views())),
      sightings_(tracks_of(model)) {
  // The paper's model keeps the detections that it cannot explain.
  for (size_t feature = 0; feature < sightings_.size(); ++feature) {
    std::erase_if(sightings_[feature], [&](const TrackElement& one) {
      return !model.visibility.features[feature].contains(model.visibility.viewpoints[one.view]);
    });
  }
}

DetectionError ErrorLister::error_of(const PlacedPicture& picture, int feature, ErrorKind kind) const {
  DetectionError error{feature, kind, {}, picture.image.window.centre};
  // The object is at the origin, and about one unit in radius.
  const double remoteness = points_[feature] ? points_[feature]->position.squaredNorm() : 0;
  error.prominence = static_cast<double>(sightings_[feature].size()) / (1 + remoteness * remoteness);
  const auto nearest = std::ranges::max_element(sightings_[feature], {}, [&](const TrackElement& one) {
    return one.view == picture.model_view ? -2 : model_.visibility.viewpoints[one.view].dot(picture.viewpoint);
  });
  if (nearest != sightings_[feature].end() && nearest->view != picture.model_view) {
    error.nearest = ranks_[nearest->view];
    error.expected = images_[nearest->view].keypoints[nearest->keypoint].at;
    // Carrying the sighting over takes out most of what rough cameras have wrong.
    if (const std::optional<FeaturePoint>& point = points_[feature]; point && picture.pose(point->position).z() > 0) {
      error.expected += image_of(point->position, picture.pose, picture.lens) -
                        image_of(point->position, model_.scene.pose(nearest->view), model_.scene.lens(nearest->view));
    }
  }
  return error;
}

std::vector<float> ErrorLister::detection_rates(const PlacedPicture& picture) const {
  // Half a sighting more in one view more is Jeffreys's estimate.
  std::vector<float> rates(sightings_.size(), 0.5F / (kViewsAround + 1));
  for (const int view :
       best_of(those_of(model_.order, [&](int one) { return one != picture.model_view; }), kViewsAround,
               [&](int one) { return model_.visibility.viewpoints[one].dot(picture.viewpoint); })) {
    for (const int feature : model_.words.detected[view]) {
      if (feature >= 0) {
        rates[feature] += 1.0F / (kViewsAround + 1);
      }
    }
  }
  return rates;
}

std::vector<DetectionError> ErrorLister::errors_of(const PlacedPicture& picture, std::span<const double> wrong) const {
  const std::vector<HalfSpace>& regions = model_.visibility.features;
  const bool by_visibility_alone = !model_.words.vocabulary.words_are_points();
  std::vector<DetectionError> errors;
  std::vector<bool> detected(regions.size());
  for (size_t keypoint = 0; keypoint < wrong.size(); ++keypoint) {
    if (const int feature = picture.detected[keypoint]; feature >= 0) {
      detected[feature] = true;
      const bool visible = regions[feature].contains(picture.viewpoint);
      if (wrong[keypoint] >= kLikelyWrong || (by_visibility_alone && !visible)) {
        DetectionError& error =
            errors.emplace_back(error_of(picture, feature, visible ? ErrorKind::kMisplaced : ErrorKind::kSpurious));
        error.at = picture.image.keypoints[keypoint].at;
        error.score = in_hundredths(wrong[keypoint]);
      }
    }
  }
  const std::vector<float> rates = detection_rates(picture);
  for (int feature = 0; feature < std::ssize(regions); ++feature) {
    if (!detected[feature] && regions[feature].contains(picture.viewpoint)) {
      DetectionError& error = errors.emplace_back(error_of(picture, feature, ErrorKind::kMissed));
      error.at = within_window(error.expected, picture.image);
      error.score = error.at == error.expected ? in_hundredths(rates[feature]) : 0;
    }
  }
  return errors;
}

}  // namespace vantage
