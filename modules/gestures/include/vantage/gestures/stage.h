#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "vantage/gestures/options.h"

namespace vantage {

class OutputFolder;

// Each of these returns a few lines that tell the user how it went.

/// Trains on the table `options.train` and saves the model as `options.model`.
std::string train_gesture_file(const GestureOptions& options, std::uint64_t seed);

/// Answers the table `options.predict` with the model `options.model`. "-" is standard input or output.
std::string predict_gesture_file(const GestureOptions& options, const std::filesystem::path& answers);

/// Trains a model or loads one, and answers `options.predict` if it is given.
/// Writes gesture.vantage, gestures.csv and gesture_summary.json, and any synthetic tables.
std::string run_gesture_stage(const GestureOptions& options, std::uint64_t seed, OutputFolder& out);

}  // namespace vantage
