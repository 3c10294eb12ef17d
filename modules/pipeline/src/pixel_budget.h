#pragma once

#include "vantage/detection/extract.h"

namespace vantage {

/// Whether the photographs have the pixels for cameras that can be exported.
bool suits_cameras(const ImageSet& set);

/// The resolution for all views of a capture that the working size does not settle. Nothing if the photographs hold
/// little more than that shows.
std::optional<Resolution> closer_resolution(const ImageSet& set, const FeatureOptions& options);

/// The resolution for the few views that are still hard to measure then.
Resolution closest_resolution(const FeatureOptions& options);

}  // namespace vantage
