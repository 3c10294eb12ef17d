#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "vantage/results/result.h"

namespace vantage {

/// Figure 5 of the visibility paper, from the originals: a row for each error, with its patch on the left and true
/// sightings of its feature beside it. The rows are numbered from 1.
cv::Mat error_sheet(const Result& result, std::span<const Inconsistency> errors);

}  // namespace vantage
