#pragma once

#include <vector>

#include "vantage/images/listing.h"

namespace vantage {

/// Sets each file's object and true angle, if all are named as in COIL.
void read_coil_names(std::vector<ImageFile>& files);

}  // namespace vantage
