#include "pixel_budget.h"

#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Pictures with less than the area of a square of this side seldom have the detail for a camera.
constexpr double kLeastCameraSide = 280;
/// A closer look must enlarge the side of the picture by this factor to find other keypoints.
constexpr double kLeastEnlargement = 1.25;
/// This many views lie close enough together to match with fewer pixels. So do half as many frames of a video, which
/// are chosen at even steps.
constexpr size_t kManyViews = 80;
/// More pixels give keypoints to spare, so only those with this many times the contrast are taken.
constexpr double kCloserContrast = 3;

Resolution at_side(int side, double contrast, const FeatureOptions& options) {
  // Past the working size, only about half as many keypoints per pixel are worth matching.
  const double keypoints = 0.43 * options.max_keypoints * std::pow(static_cast<double>(side) / options.working_size, 2);
  return {side, std::clamp(static_cast<int>(keypoints), options.max_keypoints, kMaxKeypoints), contrast};
}

}  // namespace

bool suits_cameras(const ImageSet& set) {
  return median(each_of(set.usable(), [&](int view) { return std::sqrt(set.images[view].original.area()); })) >=
         kLeastCameraSide;
}

std::optional<Resolution> closer_resolution(const ImageSet& set, const FeatureOptions& options) {
  const std::vector<int> views = set.usable();
  const double available = median(each_of(views, [&](int view) {
    const Point size = set.features[view].window.size * set.images[view].unit();
    return std::sqrt(size.real() * size.imag());
  }));
  if (std::min<double>(available, options.max_working_size) < kLeastEnlargement * options.working_size) {
    return std::nullopt;
  }
  const bool close_steps = views.size() * (set.features[views.front()].time ? 2 : 1) >= kManyViews;
  return at_side(options.max_working_size * (close_steps ? 3 : 4) / 4, kCloserContrast * options.contrast_threshold,
                 options);
}

Resolution closest_resolution(const FeatureOptions& options) {
  return at_side(options.max_working_size * 3 / 2, options.contrast_threshold, options);
}

}  // namespace vantage
