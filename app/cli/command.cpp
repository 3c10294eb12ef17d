#include "cli/command.h"

#include <cmath>

#include "vantage/core/error.h"
#include "vantage/core/text.h"
#include "vantage/io/number.h"

namespace vantage {

std::optional<int> Arguments::integer(const std::string& name, int least, int most) const {
  const std::optional<double> value = real(name);
  if (value && (*value < least || *value > most || *value != std::floor(*value))) {
    throw InputError(name + " must be a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
                     ", not " + in_quotes(text(name)));
  }
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::optional<double> Arguments::real(const std::string& name) const {
  const std::optional<double> value = parse_number(text(name));
  if (has(name) && !value) {
    throw InputError(name + " must be a number, not " + in_quotes(text(name)));
  }
  return value;
}

}  // namespace vantage
