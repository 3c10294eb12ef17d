#include "vantage/core/text.h"

#include <algorithm>

namespace vantage {

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') {
      letter += 'a' - 'A';
    }
  }
  return lower;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMostShown = 60;
  std::string shown(text.substr(0, kMostShown));
  std::ranges::replace_if(
      shown, [](unsigned char byte) { return byte < ' '; }, ' ');
  return "'" + shown + (text.size() > kMostShown ? "...'" : "'");
}

}  // namespace vantage
