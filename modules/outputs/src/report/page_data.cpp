#include "page_data.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "previews.h"
#include "vantage/core/sequences.h"
#include "vantage/io/json.h"
#include "vantage/outputs/charts/html.h"
#include "vantage/results/defects.h"
#include "vantage/results/errors.h"

namespace vantage {
namespace {

// These budgets keep the page of thousands of views within what a browser handles at once.
constexpr std::size_t kMostEntries = 250'000;  ///< Detections and errors together.
constexpr std::size_t kMostKeypoints = 200'000;
constexpr std::size_t kLeadingErrors = 8;

/// Each feature's index on the page, or -1. The worst errors' features get half the budget, an even sample the rest.
/// A feature on the page has all of its errors there.
std::vector<int> page_indices(const Result& result) {
  std::vector<std::size_t> entries;
  std::size_t total = result.errors.size();
  for (const FeatureResult& feature : result.features) {
    total += entries.emplace_back(feature.detections.size());
  }
  for (const Inconsistency& error : result.errors) {
    ++entries[error.feature];
  }
  std::vector<int> indices(result.features.size(), -1);
  std::size_t taken = 0;
  for (const Inconsistency& error : result.errors) {
    if (taken < kMostEntries / 2 && std::exchange(indices[error.feature], 0) < 0) {
      taken += entries[error.feature];
    }
  }
  const std::size_t stride = total <= kMostEntries ? 1 : 1 + 2 * total / kMostEntries;
  int next = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    indices[i] = indices[i] == 0 || i % stride == 0 ? next++ : -1;
  }
  return indices;
}

void add_spot(std::vector<std::uint16_t>& spots, const Detection& detection, const cv::Rect2f& box) {
  const auto share = [](float length, float whole) { return cv::saturate_cast<std::uint16_t>(65535 * length / whole); };
  spots.insert(spots.end(), {share(detection.at.x - box.x, box.width), share(detection.at.y - box.y, box.height),
                             share(detection.size, box.width)});
}

void add_feature(PageData& data, const FeatureResult& feature, const std::vector<ViewResult>& views) {
  data.halfspaces.insert(data.halfspaces.end(),
                         {feature.normal[0], feature.normal[1], feature.normal[2], feature.threshold});
  data.detections.push_back(feature.detections.size());
  for (const Detection& detection : feature.detections) {
    data.seen.push_back(static_cast<std::uint16_t>(detection.view));
    add_spot(data.seen, detection, views[detection.view].preview_box);
  }
}

void add_errors(PageData& data, const std::vector<Inconsistency>& errors, const std::vector<int>& indices) {
  for (const Inconsistency& error : errors) {
    if (indices[error.feature] >= 0) {
      data.errors.insert(data.errors.end(),
                         {static_cast<float>(error.view), static_cast<float>(indices[error.feature]),
                          static_cast<float>(error.kind), error.at.x, error.at.y, static_cast<float>(error.score)});
    }
  }
}

/// The surest wrong detections and the features that are confused most, if those are on the page.
void add_error_facts(Json& facts, const Result& result, const std::vector<int>& indices) {
  facts["wrongDetections"] = std::ranges::count_if(result.errors, is_wrong_detection);
  facts["leadingErrors"] = facts["confused"] = Json::array();
  for (const Inconsistency& error : pick(result.errors, leading_errors(result.errors, kLeadingErrors))) {
    if (indices[error.feature] >= 0) {
      facts["leadingErrors"].push_back({{"feature", indices[error.feature]},
                                        {"view", error.view},
                                        {"reason", reason_for(result, error)},
                                        {"nearest", nearest_sighting(result, error)},
                                        {"sightings", each_of(true_sightings(result, error, 3), &Detection::view)}});
    }
  }
  for (const auto [feature, wrong] : most_confused(result.errors, kLeadingErrors)) {
    if (indices[feature] >= 0) {
      facts["confused"].push_back({indices[feature], wrong});
    }
  }
}

Json outlines_of(const ViewResult& view) {
  Json outlines = Json::array();
  for (const Defect& defect : view.defects) {
    Json& corners = outlines.emplace_back(Json::array());
    for (const ImagePoint& corner : defect.outline) {
      corners.push_back({corner.x, corner.y});
    }
  }
  return outlines;
}

Json view_facts(const ViewResult& view) {
  const cv::Rect2f& box = view.preview_box;
  Json facts;
  facts["name"] = view.image;
  facts["file"] = view.source.frame ? "" : escape_url(view.image);
  facts["status"] = view.status;
  facts["angle"] = view.angle;
  facts["viewpoint"] = view.viewpoint;
  facts["confidence"] = view.confidence;
  facts["errorScore"] = view.error_score;
  facts["check"] = check_name(view);
  facts["finding"] = finding_of(view);
  facts["outlines"] = outlines_of(view);
  facts["reference"] = view.reference;
  facts["uncertainty"] = view.uncertainty;
  facts["row"] = view.row;
  facts["duplicateOf"] = view.duplicate_of;
  facts["roll"] = view.roll;
  facts["training"] = view.training;
  if (view.true_angle) {
    facts["trueAngle"] = *view.true_angle;
  }
  facts["box"] = std::array{box.x, box.y, box.width, box.height};
  facts["allKeypoints"] = view.keypoints.size();
  return facts;
}

Json add_views(PageData& data, const Result& result) {
  const std::vector<std::string> previews = preview_files(result);
  Json views = Json::array();
  for (std::size_t i = 0; i < previews.size(); ++i) {
    const ViewResult& view = result.views[i];
    const auto strongest =
        std::span(view.keypoints).first(std::min(view.keypoints.size(), kMostKeypoints / previews.size()));
    for (const Detection& keypoint : strongest) {
      add_spot(data.keypoints, keypoint, view.preview_box);
    }
    data.previews += previews[i];
    Json& facts = views.emplace_back(view_facts(view));
    facts["keypoints"] = strongest.size();
    facts["previewBytes"] = previews[i].size();
  }
  return views;
}

/// The views of a saved model that the images were compared with.
Json add_references(PageData& data, const Result& result) {
  Json references = Json::array();
  std::set<std::string_view> added;
  for (const ViewResult& view : result.views) {
    if (!view.reference_preview.empty() && added.insert(view.reference).second) {
      const std::string file = small_preview_file(result, view.reference_preview);
      data.previews += file;
      references.push_back({{"name", view.reference}, {"previewBytes", file.size()}});
    }
  }
  return references;
}

Json verdict_facts(const Result& result) {
  // The page is sent to others, so it has the folder's name and not its path.
  const std::filesystem::path folder = std::filesystem::absolute(result.image_folder / ".").lexically_normal();
  Json facts;
  facts["title"] = folder.parent_path().filename().string();
  facts["verdict"] = verdict_name(result.verdict);
  facts["fromPlace"] = result.from_place;
  facts["layout"] = layout_phrase(result);
  facts["onSphere"] = result.on_sphere;
  facts["closed"] = result.closed;
  facts["allFeatures"] = result.features.size();
  facts["allDetections"] =
      std::transform_reduce(result.features.begin(), result.features.end(), std::size_t{0}, std::plus(),
                            [](const FeatureResult& feature) { return feature.detections.size(); });
  if (result.truth_error) {
    facts["truthDegrees"] = result.truth_error->mean_degrees;
  }
  facts["reasons"] = Json::array();
  for (const Reason& reason : result.reasons) {
    facts["reasons"].push_back(
        {{"text", reason.text}, {"views", reason.views}, {"castsDoubt", reason.allows != Verdict::kReliable}});
  }
  facts["searchErrors"] = result.search_errors;
  return facts;
}

void add_scene(PageData& data, const Result& result) {
  constexpr std::size_t kMostDrawnPoints = 8000;  // A canvas draws this many within one frame.
  const auto append = [](std::vector<float>& values, const Eigen::Vector3d& vector) {
    std::ranges::copy(vector.cast<float>().eval(), std::back_inserter(values));
  };
  const Reconstruction& scene = result.scene;
  const std::size_t drawn = std::min(scene.points.size(), kMostDrawnPoints);
  for (std::size_t k = 0; k < drawn; ++k) {
    const ScenePoint& point = scene.points[k * scene.points.size() / drawn];
    append(data.points, point.position);
    data.points.insert(data.points.end(), point.colour.begin(), point.colour.end());
  }
  for (const int rank : scene.posed()) {
    const ViewResult& view = result.views[rank];
    const CameraPose& pose = scene.pose(rank);
    const double twice_focal = 2 * scene.lens(rank).focal * std::max(view.width, view.height);
    data.cameras.push_back(static_cast<float>(rank));
    append(data.cameras, pose.centre());
    append(data.cameras, view.width / twice_focal * pose.rotation.row(0));
    append(data.cameras, view.height / twice_focal * pose.rotation.row(1));
    append(data.cameras, pose.rotation.row(2));
  }
}

}  // namespace

PageData page_data(const Result& result) {
  PageData data;
  Json facts = verdict_facts(result);
  facts["views"] = add_views(data, result);
  facts["references"] = add_references(data, result);
  const std::vector<int> indices = page_indices(result);
  Json names = Json::array();
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= 0) {
      add_feature(data, result.features[i], result.views);
      names.push_back(result.features[i].name);
    }
  }
  add_errors(data, result.errors, indices);
  add_error_facts(facts, result, indices);
  add_scene(data, result);
  facts["featureNames"] = std::move(names);
  data.facts = json_text(facts, -1);
  return data;
}

}  // namespace vantage
