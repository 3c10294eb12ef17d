#include "vantage/io/number.h"

#include <charconv>
#include <cmath>

#include "vantage/core/text.h"

namespace vantage {

std::optional<double> parse_number(std::string_view text) {
  constexpr std::string_view kTypesetMinus = "\u2212";
  const bool negated = text.starts_with(kTypesetMinus);
  if (negated || text.starts_with('+')) {
    text.remove_prefix(negated ? kTypesetMinus.size() : 1);
    if (text.starts_with('-')) {
      return std::nullopt;
    }
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return negated ? -value : value;
}

std::optional<bool> parse_truth(std::string_view text) {
  const std::string spelling = to_lower(text);
  return spelling == "true" || spelling == "false" ? std::optional(spelling == "true") : std::nullopt;
}

bool is_missing(std::string_view text) {
  if (text.size() > 4) {
    return false;
  }
  const std::string mark = to_lower(text);
  return mark.empty() || mark == "?" || mark == "na" || mark == "n/a" || mark == "#n/a" || mark == "nan" ||
         mark == "null" || mark == "none";
}

}  // namespace vantage
