#include "assemble.h"

#include <fmt/core.h>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

ViewResult view_of(const ImageFile& file, const Photo& photo) {
  ViewResult view;
  view.image = file.name;
  view.source = file;
  if (!photo.status.empty()) {
    view.status = photo.status;
    view.detail = photo.cause;
  }
  view.width = photo.original.width;
  view.height = photo.original.height;
  view.preview = photo.pixels;
  view.preview_box = photo.box;
  return view;
}

ImagePoint original_point(const Photo& photo, Point at) {
  // A close-up's crop may reach beyond the picture.
  const cv::Point2f point = photo.in_original(at);
  const cv::Size2f size = photo.original;
  return {std::clamp(point.x, 0.0F, size.width), std::clamp(point.y, 0.0F, size.height)};
}

/// A model's view in colour: its grey picture, tinted by its coarser colours.
cv::Mat picture_of(const ModelView& view) {
  cv::Mat picture;
  if (view.colours.empty()) {
    cv::cvtColor(view.grey, picture, cv::COLOR_GRAY2BGR);
  } else {
    cv::cvtColor(view.colours, picture, cv::COLOR_BGR2YCrCb);
    cv::resize(picture, picture, view.grey.size());
    cv::insertChannel(view.grey, picture, 0);
    cv::cvtColor(picture, picture, cv::COLOR_YCrCb2BGR);
  }
  return picture;
}

void add_check(ViewResult& view, const ObjectModel& model, const Photo& photo, const PixelCheck& check) {
  view.error_score = check.score;
  view.checked = check.is_complete();
  for (const CropDefect& found : check.defects) {
    Defect& defect = view.defects.emplace_back(Defect{found.kind, found.score, {}});
    for (const Point corner : found.outline) {
      defect.outline.push_back(original_point(photo, corner));
    }
  }
  if (check.nearest >= 0) {
    const ModelView& nearest = model.views[check.nearest];
    view.reference = nearest.image.empty() ? fmt::format("view {} of the model", check.nearest) : nearest.image;
  }
}

std::vector<FeatureResult> feature_results(const ObjectModel& model, std::span<const Photo> photos,
                                           std::span<const PlacedPhoto> placed, const Findings& findings) {
  std::vector<FeatureResult> features;
  for (const HalfSpace& region : model.visibility.features) {
    features.push_back({fmt::format("f{}", features.size()),
                        {region.normal.x(), region.normal.y(), region.normal.z()},
                        region.threshold,
                        {}});
  }
  for (int rank = 0; rank < std::ssize(placed); ++rank) {
    const Photo& photo = photos[placed[rank].file];
    const KeypointFeatures& detected = findings.checks[rank].features;
    for (size_t i = 0; i < detected.size(); ++i) {
      if (const int feature = detected[i]; feature >= 0) {
        const Keypoint& keypoint = placed[rank].image->keypoints[i];
        features[feature].detections.push_back(
            {rank, original_point(photo, keypoint.at), std::exp(keypoint.log_size) * photo.unit()});
      }
    }
  }
  return features;
}

std::vector<Inconsistency> errors_of(std::span<const Photo> photos, std::span<const PlacedPhoto> placed,
                                     const Findings& findings) {
  std::vector<Inconsistency> errors;
  for (int rank = 0; rank < std::ssize(placed); ++rank) {
    for (const Disagreement& found : findings.disagreements[rank]) {
      errors.push_back({rank, found.feature, found.spurious ? ErrorKind::kSpurious : ErrorKind::kMissed,
                        original_point(photos[placed[rank].file], found.at), found.score});
    }
  }
  std::ranges::stable_sort(errors, std::greater(), &Inconsistency::score);
  return errors;
}

}  // namespace

Result assemble_result(const ObjectModel& model, std::span<const ImageFile> files, std::span<const Photo> photos,
                       std::span<const PlacedPhoto> placed, const Findings& findings) {
  Result result;
  result.on_sphere = model.visibility.space == Space::kSphere;
  result.closed = model.closed;
  result.coverage = model.closed ? 360 : to_degrees(azimuth_of(model.visibility.viewpoints.back()));

  std::vector<Viewpoint> viewpoints = each_of(placed, &PlacedPhoto::viewpoint);
  const std::vector<int> cells = row_classes(predict(viewpoints, model.visibility.features));
  for (size_t rank = 0; rank < placed.size(); ++rank) {
    const PlacedPhoto& photo = placed[rank];
    ViewResult& view = result.views.emplace_back(view_of(files[photo.file], photos[photo.file]));
    view.angle = to_degrees(azimuth_of(photo.viewpoint));
    view.viewpoint = {photo.viewpoint.x(), photo.viewpoint.y(), photo.viewpoint.z()};
    view.cell = cells[rank];
    view.confidence = photo.confidence;
    add_check(view, model, photos[photo.file], findings.checks[rank]);
    view.roll = to_degrees(photo.roll);
    view.uncertainty = to_degrees(photo.uncertainty);
    view.row = photo.row;
    for (const Keypoint& keypoint : photo.image->keypoints) {
      view.keypoints.push_back({static_cast<int>(rank), original_point(photos[photo.file], keypoint.at),
                                std::exp(keypoint.log_size) * photos[photo.file].unit()});
    }
    view.training = photo.model_view >= 0;
  }
  for (size_t file = 0; file < files.size(); ++file) {
    if (!photos[file].status.empty()) {
      result.views.push_back(view_of(files[file], photos[file]));
    }
  }
  result.features = feature_results(model, photos, placed, findings);
  result.errors = errors_of(photos, placed, findings);
  return result;
}

void add_reference_previews(Result& result, const ObjectModel& model, const Findings& findings) {
  std::vector<cv::Mat> pictures(model.size());
  for (size_t rank = 0; rank < findings.checks.size(); ++rank) {
    if (const int nearest = findings.checks[rank].nearest; nearest >= 0) {
      pictures[nearest] = pictures[nearest].empty() ? picture_of(model.views[nearest]) : pictures[nearest];
      result.views[rank].reference_preview = pictures[nearest];
    }
  }
}

}  // namespace vantage
