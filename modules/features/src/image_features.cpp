#include "vantage/features/image_features.h"

#include <Eigen/Geometry>
#include <algorithm>

namespace vantage {

Point ImageFeatures::centroid() const {
  Point sum;
  for (const Keypoint& keypoint : keypoints) {
    sum += keypoint.at;
  }
  return sum / static_cast<float>(std::max(1, size()));
}

double ImageFeatures::precision(int keypoint) const {
  // SIFT locates a keypoint to this many pixels, plus this share of its diameter.
  constexpr float kLocationPixels = 0.3F;
  constexpr float kLocationShare = 0.04F;
  const double deviation = kLocationPixels * pixel + kLocationShare * std::exp(keypoints[keypoint].log_size);
  return 1 / (deviation * deviation);
}

Eigen::Array3f ImageFeatures::colour_at(Point at) const {
  const auto split = [](float share, int count) {
    const float place = std::clamp((share + 0.5F) * count - 0.5F, 0.0F, count - 1.0F);
    const auto first = static_cast<int>(place);
    return std::tuple(first, std::min(first + 1, count - 1), place - first);
  };
  const auto [left, right, across] = split((at - window.centre).real() / window.size.real(), thumbnail.width);
  const auto [top, bottom, down] = split((at - window.centre).imag() / window.size.imag(), thumbnail.height);
  const auto colour = [&](int x, int y) -> Eigen::Array3f {
    return Eigen::Array<std::uint8_t, 3, 1>::Map(thumbnail.pixels.get() + 3 * (y * thumbnail.width + x)).cast<float>();
  };
  return (1 - down) * ((1 - across) * colour(left, top) + across * colour(right, top)) +
         down * ((1 - across) * colour(left, bottom) + across * colour(right, bottom));
}

float hue_distance(const Eigen::Array3f& one, const Eigen::Array3f& other) {
  constexpr float kDark = 20;  // Levels that are added to each channel, since noise decides the hue of black.
  return (one + kDark).matrix().normalized().cross((other + kDark).matrix().normalized()).norm();
}

}  // namespace vantage
