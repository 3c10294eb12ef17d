#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>

#include "vantage/results/result.h"

namespace vantage {

inline constexpr int kMarkRadius = 12;

/// As in the report: a cross for a wrong detection, a sky-blue ring for a miss, and without a kind a white ring for the
/// feature's true place.
void draw_mark(cv::Mat& picture, cv::Point at, std::optional<ErrorKind> kind);

/// White, edged in black.
void draw_label(cv::Mat& picture, cv::Point at, const std::string& text);

}  // namespace vantage
