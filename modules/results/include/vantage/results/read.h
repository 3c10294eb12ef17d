#pragma once

#include <filesystem>

#include "vantage/results/result.h"

namespace vantage {

/// All but the features, the errors, the scene and the previews. A folder that holds no
/// result, or a damaged one, is an InputError.
Result read_result(const std::filesystem::path& folder);

/// Adds features.csv to what `read_result` gave. The features come without their detections.
void read_result_features(const std::filesystem::path& folder, Result& result);

/// Adds errors.csv and detections.csv to a result that has its features.
void read_result_errors(const std::filesystem::path& folder, Result& result);

}  // namespace vantage
