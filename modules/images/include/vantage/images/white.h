#pragma once

#include <span>
#include <vector>

#include "vantage/images/image_file.h"

namespace vantage {

/// The levels that fit the brightest of the pictures, so that one scale serves them all. Of an 8-bit file only the
/// header is read, and a file that cannot be read has no say.
WhiteLevels measure_white(std::span<const ImageFile> files);

std::vector<ImageFile> with_white(std::span<const ImageFile> files, WhiteLevels white);

}  // namespace vantage
