#include <fmt/core.h>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/viewpoints/estimate.h"

namespace vantage {
namespace {

/// Fewer cameras than this can fit their matches and still be wrong.
constexpr size_t kLeastCameras = 5;
/// A joint of fewer matches than this has been seen to be false.
constexpr int kSureJoint = 20;
/// A camera this uncertain is as likely as not to mislead.
constexpr double kLooseCamera = to_radians(6);

}  // namespace

Estimate measured_cameras(const ViewTour& order, const Mapping& mapping) {
  const std::vector<int> posed = mapping.scene.posed();
  Estimate estimate{
      mapping.scene,
      {},
      {},
      fmt::format("{} cameras were measured, and agree on {} points.", posed.size(), mapping.scene.points.size())};
  if (mapping.joints.size() + 1 < kLeastCameras) {
    estimate.doubts.push_back({1, "no_camera", "No cameras could be measured."});
    return estimate;
  }
  estimate.refuted = mapping.refuted;
  for (const ScenePoint& point : mapping.scene.points) {
    estimate.words.push_back(each_of(point.measurements, [](const Measurement& seen) {
      return TrackElement{seen.view, seen.keypoint};
    }));
  }
  const auto risk_of = [&](int view) {
    return 1 / (1 + std::pow(kLooseCamera / mapping.scene.evidence[view].uncertainty(), 3));
  };
  for (const int view : posed) {
    estimate.scene.evidence[view].confidence = 1 - risk_of(view);
  }

  std::vector<Doubt>& doubts = estimate.doubts;
  doubts.push_back({quantile(each_of(posed, risk_of), 0.75), "loose_cameras",
                    "The cameras are known only to several degrees. Take more photographs, or stand the object on a "
                    "patterned mat."});
  const Joint doubtful = std::ranges::min(mapping.joints, {}, &Joint::probability);
  doubts.push_back({std::clamp(1 - doubtful.probability, 1e-9, 0.99),
                    "look_alike",
                    "{0} and {1} may show different sides that look alike. Take more photographs between the sides, or "
                    "stand the object on a patterned mat.",
                    {doubtful.views.a, doubtful.views.b}});
  if (const Joint& weakest = mapping.joints.back(); weakest.matches < kSureJoint) {
    doubts.push_back({kEvenRisk,
                      "weak_link",
                      "{0} and {1} hold two parts of the capture together by few details. Take more photographs "
                      "between them.",
                      {weakest.views.a, weakest.views.b}});
  }
  const std::vector<int> missing = those_of(order.views(), [&](int view) { return !mapping.scene.poses[view]; });
  if (!missing.empty()) {
    const double share = static_cast<double>(missing.size()) / static_cast<double>(missing.size() + posed.size());
    doubts.push_back(lack_of_cameras(missing, missing_risk(share)));
  }
  return estimate;
}

Doubt lack_of_cameras(std::vector<int> views, double risk) {
  std::string text = fmt::format(
      "{} of the views, such as {{0}}, have no measured camera: too few of their details are found in the others.",
      views.size());
  if (risk > 0) {
    text += " Take more photographs around them, in focus and at most 15° apart.";
  }
  return {risk, "no_camera", text, std::move(views)};
}

}  // namespace vantage
