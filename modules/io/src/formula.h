#pragma once

#include <string_view>

namespace vantage {

/// Whether a cell is written with an apostrophe in front. Text that already has some gets one more, so that the reader
/// can always take exactly one off.
inline bool looks_like_formula(std::string_view text) {
  const std::size_t start = text.find_first_not_of("' \t\r\n");
  return start != std::string_view::npos && std::string_view("=+-@").find(text[start]) != std::string_view::npos;
}

}  // namespace vantage
