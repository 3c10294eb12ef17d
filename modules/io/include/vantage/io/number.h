#pragma once

#include <optional>
#include <string_view>

namespace vantage {

/// The finite number that all of `text` spells, with a decimal point, in any locale.
std::optional<double> parse_number(std::string_view text);

/// True or false, as spreadsheets, R and pandas write them.
std::optional<bool> parse_truth(std::string_view text);

/// Whether a cell is empty or holds a usual mark for a missing value: ?, NA, N/A, NaN, null or None.
bool is_missing(std::string_view text);

}  // namespace vantage
