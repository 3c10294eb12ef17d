#pragma once

#include <gmock/gmock.h>

#include <string>

#include "vantage/core/error.h"

namespace vantage {

/// Matches a callable that throws an InputError whose message has all of these parts.
template <typename... Parts>
auto refuses(const Parts&... parts) {
  return testing::ThrowsMessage<InputError>(testing::AllOf(testing::HasSubstr(std::string(parts))...));
}

}  // namespace vantage
