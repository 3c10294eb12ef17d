#include "vantage/io/json.h"

#include <nlohmann/json.hpp>

namespace vantage {

std::string json_text(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace) + (indent < 0 ? "" : "\n");
}

}  // namespace vantage
