#include "assemble.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// The placed images by rank, and then the others by name.
std::vector<int> listed_images(const ImageSet& set, const Solution& placed) {
  std::vector<int> ids = those_of(all_indices(placed.scene.views()), [&](int id) { return !placed.scene.poses[id]; });
  std::ranges::sort(ids, {}, [&](int id) { return set.images[id].source.name; });
  ids.insert(ids.begin(), placed.order.begin(), placed.order.end());
  return ids;
}

ViewResult view_of(const Image& image, const Window& window) {
  ViewResult view;
  view.image = image.source.name;
  view.source = image.source;
  if (!image.status.empty()) {
    view.status = image.status;
    view.detail = image.cause;
  }
  view.width = image.original.width;
  view.height = image.original.height;
  view.preview = image.pixels;
  view.preview_box = cv::Rect2f(image.in_original(window.centre - window.size / 2.0F),
                                image.in_original(window.centre + window.size / 2.0F)) &
                     cv::Rect2f({}, image.original);
  return view;
}

ImagePoint original_point(const Image& image, Point at) {
  // An outline may reach beyond the picture.
  const cv::Point2f point = image.in_original(at);
  const cv::Size2f size = image.original;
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

std::string name_in(const ObjectModel& model, int view) {
  return model.views[view].image.empty() ? fmt::format("view {} of the model", view) : model.views[view].image;
}

void add_check(ViewResult& view, const ObjectModel& model, const Image& image, const PixelCheck& check) {
  view.error_score = check.score;
  view.checked = check.is_complete();
  for (const CropDefect& found : check.defects) {
    Defect& defect = view.defects.emplace_back(Defect{found.kind, found.score, {}});
    for (const Point corner : found.outline) {
      defect.outline.push_back(original_point(image, corner));
    }
  }
  if (check.nearest >= 0) {
    view.reference = name_in(model, check.nearest);
  }
}

void add_viewpoint(ViewResult& view, const Solution& placed, int id) {
  const Viewpoint& viewpoint = placed.visibility.viewpoints[id];
  const PoseEvidence& evidence = placed.scene.evidence[id];
  view.angle = to_degrees(azimuth_of(viewpoint));
  view.viewpoint = {viewpoint.x(), viewpoint.y(), viewpoint.z()};
  view.confidence = evidence.confidence;
  view.uncertainty = to_degrees(std::min(kPi, evidence.uncertainty()));
  view.roll = std::round(1e6 * to_degrees(wrap_signed(roll_of(placed.scene.pose(id)) - placed.held_roll))) / 1e6 + 0;
  view.row = placed.rows[id];
}

std::vector<Inconsistency> ranked_errors(const ImageSet& set, std::span<const int> order,
                                         std::span<const JudgedPicture> judged) {
  std::vector<std::pair<int, const DetectionError*>> all;
  for (int rank = 0; rank < std::ssize(order); ++rank) {
    for (const DetectionError& error : judged[order[rank]].errors) {
      all.emplace_back(rank, &error);
    }
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const auto& one) { return std::pair(one.second->score, one.second->prominence); });
  return each_of(all, [&](const auto& one) {
    const auto& [rank, error] = one;
    const Image& image = set.images[order[rank]];
    const cv::Point2f expected = image.in_original(error->expected);
    return Inconsistency{rank,         error->feature,           error->kind,   original_point(image, error->at),
                         error->score, {expected.x, expected.y}, error->nearest};
  });
}

}  // namespace

Result assemble_result(const ObjectModel& model, const ImageSet& set, const Solution& placed,
                       std::span<const JudgedPicture> judged, const Findings& findings) {
  Result result;
  result.on_sphere = model.visibility.space == Space::kSphere;
  result.closed = model.closed;
  result.coverage = model.closed ? 360 : to_degrees(azimuth_of(model.visibility.viewpoints.back()));
  if (const Reconstruction scene = fitted_part(placed.scene); !scene.posed().empty()) {
    result.scene = select_views(scene, placed.order);
  }
  result.views =
      each_of(listed_images(set, placed), [&](int id) { return view_of(set.images[id], set.features[id].window); });
  for (const HalfSpace& region : model.visibility.features) {
    result.features.push_back({fmt::format("f{}", result.features.size()),
                               {region.normal.x(), region.normal.y(), region.normal.z()},
                               region.threshold,
                               {}});
  }

  result.model_images = each_of(all_indices(model.size()), [&](int view) { return name_in(model, view); });

  const std::vector<int> cells =
      row_classes(predict(pick(placed.visibility.viewpoints, placed.order), model.visibility.features));
  for (int rank = 0; rank < std::ssize(placed.order); ++rank) {
    const int id = placed.order[rank];
    const Image& image = set.images[id];
    ViewResult& view = result.views[rank];
    add_viewpoint(view, placed, id);
    add_check(view, model, image, findings.checks[rank]);
    view.cell = cells[rank];
    view.training = findings.queries[rank].model_view >= 0;
    for (int i = 0; const Keypoint& keypoint : set.features[id].keypoints) {
      view.keypoints.push_back({rank, original_point(image, keypoint.at), std::exp(keypoint.log_size) * image.unit()});
      if (const int feature = judged[id].detected[i++]; feature >= 0) {
        result.features[feature].detections.push_back(view.keypoints.back());
      }
    }
  }
  result.errors = ranked_errors(set, placed.order, judged);
  return result;
}

void set_verdict(Result& result, const ImageSet& set, const Solution& placed, std::vector<Doubt> doubts,
                 const std::string& affirmation) {
  result.reasons =
      judge(std::move(doubts), affirmation, each_of(set.images, [](const Image& image) { return image.source.name; }));
  result.verdict = result.reasons.front().allows;
  const std::vector<int> places = places_in(listed_images(set, placed), placed.scene.views());
  for (Reason& reason : result.reasons) {
    reason.views = pick(places, reason.views);
  }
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
