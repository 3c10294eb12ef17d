#pragma once

#include "vantage/images/load.h"
#include "vantage/results/result.h"

namespace vantage {

/// As `image_bytes`. An image that has gone, or whose name leads out of the image folder, is an InputError.
std::string original_bytes(const Result& result, const ViewResult& view);

/// As `load_image`, but a failure, or another size than the result has, is an InputError.
LoadedImage load_original(const Result& result, const ViewResult& view, int wanted_side);

/// The same without reading its mask file.
LoadedImage load_unmasked_original(const Result& result, const ViewResult& view, int wanted_side);

}  // namespace vantage
