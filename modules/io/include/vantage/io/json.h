#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace vantage {

/// Include <nlohmann/json.hpp> to build one.
using Json = nlohmann::ordered_json;

/// Indented text, or one line if `indent` is -1. Bytes that are not UTF-8, as file names may have, become U+FFFD.
std::string json_text(const Json& value, int indent = 2);

}  // namespace vantage
