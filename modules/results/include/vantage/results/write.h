#pragma once

#include "vantage/io/output_folder.h"
#include "vantage/results/result.h"

namespace vantage {

/// Writes views.csv, originals.csv, features.csv, detections.csv, errors.csv, matrix.csv and corrected_matrix.csv (.mtx
/// if they are large).
void write_result_tables(OutputFolder& folder, const Result& result);

/// Writes summary.json. Call it last, so that `result.times` can include the writing of the rest.
void write_result_summary(OutputFolder& folder, const Result& result);

}  // namespace vantage
