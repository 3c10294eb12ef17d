#include "key_index.h"

#include <fmt/core.h>

#include <climits>

#include "vantage/core/error.h"
#include "vantage/core/sequences.h"
#include "vantage/core/text.h"

namespace vantage {
namespace {

int edit_distance(std::string_view from, std::string_view to) {
  std::vector<int> row = all_indices(static_cast<int>(to.size() + 1));
  for (const char letter : from) {
    int diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const int best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == to[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

std::string_view last_part(std::string_view key) { return key.substr(key.rfind('.') + 1); }

}  // namespace

void KeyIndex::add(const Schema& schema, const std::string& prefix) {
  for (const Setting& setting : schema.settings()) {
    keys_[prefix + setting.key] = &setting;
  }
  for (const Schema& section : schema.sections()) {
    keys_[prefix + section.name()] = nullptr;
    add(section, prefix + section.name() + ".");
  }
}

bool KeyIndex::is_section(const std::string& key) const { return keys_.contains(key) && keys_.at(key) == nullptr; }

const Setting& KeyIndex::setting(const std::string& key, const std::string& where) const {
  if (!keys_.contains(key)) {
    throw InputError(fmt::format("{}: unknown key {}; the nearest is '{}'", where, in_quotes(key), nearest(key)));
  }
  if (is_section(key)) {
    const auto first = keys_.upper_bound(key);
    throw InputError(fmt::format("{}: {} is a section, so it takes keys such as '{}' and no value", where, key,
                                 first == keys_.end() ? key : first->first));
  }
  return *keys_.at(key);
}

std::string KeyIndex::nearest(const std::string& key) const {
  const std::string typed = to_lower(key.substr(0, 100));
  std::pair<int, std::string> best(INT_MAX, "");
  for (const auto& [name, setting] : keys_) {
    // The right word under the wrong section, or under none, is a small slip.
    const int misplaced = edit_distance(last_part(typed), last_part(name)) + 2;
    best = std::min(best, {std::min(edit_distance(typed, name), misplaced), name});
  }
  return best.second;
}

}  // namespace vantage
