#pragma once

#include <span>

#include "vantage/features/image_features.h"

namespace vantage {

/// Finds the keypoints that keep their place between unlike views: a background that stands with the camera, on a
/// tripod or in the hand, a watermark, a highlight. They are marked as still. If they are many they are dropped, except
/// from a picture that would have too few left.
void find_still_keypoints(std::span<ImageFeatures> images, std::span<const int> views);

/// Drops a picture's new keypoints where its earlier ones were background. The other views have lost theirs, and so
/// could not show it up again.
void drop_known_background(ImageFeatures& image);

}  // namespace vantage
