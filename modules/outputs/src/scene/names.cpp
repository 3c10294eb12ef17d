#include "names.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "vantage/core/sequences.h"
#include "vantage/core/text.h"

namespace vantage {
namespace {

/// gaussian-splatting decodes a name byte by byte and drops its folders, and COLMAP's text model cuts it at a space.
std::string in_plain_ascii(std::string_view name) {
  std::string plain;
  for (const char byte : name) {
    if (byte > ' ' && byte <= '~' && byte != '/' && byte != '\\') {
      plain += byte;
    } else if (!plain.ends_with('_')) {
      plain += '_';
    }
  }
  return plain;
}

}  // namespace

std::vector<std::string> trainer_stems(const std::vector<std::string>& images) {
  const auto own_stem = [&](int i) { return std::filesystem::path(images[i]).stem().string(); };
  std::vector<int> order = all_indices(static_cast<int>(images.size()));
  std::map<std::string, int> uses;
  std::vector<std::string> stems(images.size());
  for (const int i : order) {
    ++uses[to_lower(own_stem(i))];
  }
  for (const int i : order) {
    const bool clashes = uses[to_lower(own_stem(i))] > 1;
    stems[i] = in_plain_ascii(clashes ? std::filesystem::path(images[i]).replace_extension().string() : own_stem(i));
  }
  // A stem that needed no change has the first claim.
  std::ranges::stable_partition(order, [&](int i) { return stems[i] == own_stem(i); });
  std::set<std::string> taken;
  for (const int i : order) {
    while (!taken.insert(to_lower(stems[i])).second) {
      stems[i] += fmt::format("_{}", i);
    }
  }
  return stems;
}

}  // namespace vantage
