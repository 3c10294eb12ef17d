#pragma once

#include <string>
#include <string_view>

namespace vantage {

/// With its ASCII letters in lower case.
std::string to_lower(std::string_view text);

/// The user's text as a message shows it: in quotes, on one line, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace vantage
