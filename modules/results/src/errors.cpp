#include "vantage/results/errors.h"

#include <fmt/core.h>

#include <map>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

long whole_degrees(double radians) { return std::lround(to_degrees(wrap_positive(radians))) % 360; }

std::string reason_for_spurious(const Result& result, const Inconsistency& error) {
  const FeatureResult& feature = result.features[error.feature];
  const HalfSpace region{Viewpoint(feature.normal.data()), feature.threshold};
  const Viewpoint viewpoint(result.views[error.view].viewpoint.data());
  if (region.threshold >= 1) {
    return "seen here, but no range of views explains this feature";
  }
  if (result.on_sphere) {
    return fmt::format("seen from {:.0f}° outside the views that show it",
                       std::ceil(to_degrees(-region.depth(viewpoint))));
  }
  const double middle = azimuth_of(region.normal);
  return fmt::format("seen from {}°, but visible only from {}° to {}°", whole_degrees(azimuth_of(viewpoint)),
                     whole_degrees(middle - region.radius()), whole_degrees(middle + region.radius()));
}

}  // namespace

const char* error_kind_name(ErrorKind kind) {
  return std::array{"spurious", "misplaced", "missed"}.at(static_cast<int>(kind));
}

std::string reason_for(const Result& result, const Inconsistency& error) {
  const long apart = std::lround(std::hypot(error.at.x - error.expected.x, error.at.y - error.expected.y));
  switch (error.kind) {
    case ErrorKind::kSpurious:
      return reason_for_spurious(result, error);
    case ErrorKind::kMisplaced:
      return fmt::format("visible from here, but found {} pixels from its place", apart);
    case ErrorKind::kMissed:
      break;
  }
  return apart > 0 ? "faces this way but is out of the picture" : "visible from here but not found";
}

std::string_view nearest_sighting(const Result& result, const Inconsistency& error) {
  return error.nearest < 0 ? std::string_view() : result.model_images[error.nearest];
}

std::vector<int> leading_errors(std::span<const Inconsistency> errors, std::size_t count) {
  std::map<int, int> listed;
  return best_of(
      those_of(all_indices(static_cast<int>(errors.size())), [&](int i) { return is_wrong_detection(errors[i]); }),
      count, [&](int i) { return -listed[errors[i].feature]++; });
}

std::vector<Detection> true_sightings(const Result& result, const Inconsistency& error, std::size_t count) {
  std::vector<Detection> sightings = result.features[error.feature].detections;
  for (const Inconsistency& other : result.errors) {
    if (other.feature == error.feature) {
      std::erase_if(sightings, [&](const Detection& detection) { return detection.view == other.view; });
    }
  }
  const auto viewpoint = [&](int view) { return Viewpoint(result.views[view].viewpoint.data()); };
  return pick(sightings, best_of(all_indices(static_cast<int>(sightings.size())), count,
                                 [&](int i) { return viewpoint(sightings[i].view).dot(viewpoint(error.view)); }));
}

std::vector<ConfusedFeature> most_confused(std::span<const Inconsistency> errors, std::size_t count) {
  std::map<int, int> wrong;
  for (const Inconsistency& error : errors) {
    if (is_wrong_detection(error)) {
      ++wrong[error.feature];
    }
  }
  std::vector<ConfusedFeature> confused;
  for (const auto& [feature, times] : wrong) {
    if (times > 1) {
      confused.push_back({feature, times});
    }
  }
  std::ranges::stable_sort(confused, std::greater(), &ConfusedFeature::wrong);
  confused.resize(std::min(confused.size(), count));
  return confused;
}

}  // namespace vantage
