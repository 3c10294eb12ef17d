#pragma once

#include <span>

#include "vantage/features/image_features.h"

namespace vantage {

/// The distance between two grids of an image, less most of what a small shift or zoom of the frame would explain
/// (Simard's tangent distance). On a plain object, such jitter would outweigh the turn. `scales` weighs each value.
float tangent_distance(const Eigen::VectorXf& a, const Eigen::VectorXf& b, const Eigen::VectorXf* scales = nullptr);

/// One over how much each value of the thumbnail varies among the images.
Eigen::VectorXf colour_scales(std::span<const ImageFeatures> images, std::span<const int> views);

}  // namespace vantage
