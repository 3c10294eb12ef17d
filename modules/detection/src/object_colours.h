#pragma once

#include "vantage/images/load.h"

namespace vantage {

/// A mask of the object in a decoded picture, by the colours of `Framing`; the user's mask if there is one. Empty if
/// the picture shows no object.
cv::Mat object_mask(const LoadedImage& image, const cv::Mat& object_colours);

/// The picture in grey, at one exposure for every picture of the object.
cv::Mat evenly_exposed(const cv::Mat& pixels, const cv::Mat& mask);

}  // namespace vantage
