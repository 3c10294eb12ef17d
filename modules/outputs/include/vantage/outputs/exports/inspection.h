#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vantage/io/output_folder.h"
#include "vantage/results/defects.h"

namespace vantage {

/// Empty fields match everything.
struct ErrorFilter {
  std::string image;
  std::string feature;
  std::string kind;  ///< "spurious", "misplaced" or "missed".
};

/// By falling score. A name that the result does not have is an InputError.
std::vector<Inconsistency> matching_errors(const Result& result, const ErrorFilter& filter);

/// By falling score. None if the filter names a feature or a kind of error, since defects have neither.
std::vector<ListedDefect> matching_defects(const Result& result, const ErrorFilter& filter);

/// Aligned columns for a terminal.
std::string error_table(const Result& result, std::span<const Inconsistency> errors);
std::string defect_table(const Result& result, std::span<const ListedDefect> defects);

/// Writes `<image>.jpg` for each image with one of these defects or errors. The defects are outlined, and the errors
/// marked and numbered as in `error_table`. Returns how many it wrote.
int write_annotated(OutputFolder& folder, const Result& result, std::span<const Inconsistency> errors,
                    std::span<const ListedDefect> defects = {});

}  // namespace vantage
