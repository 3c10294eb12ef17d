#pragma once

#include <string_view>

namespace vantage {

/// Whether a spreadsheet would head a row or a column of totals so: "Total", "Grand total:", "Mittelwert" and the like.
bool is_summary_title(std::string_view text);

}  // namespace vantage
