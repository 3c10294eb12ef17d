#include "container_end.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <fstream>
#include <optional>

namespace vantage {
namespace {

constexpr std::int64_t kMatroskaSegment = 0x08538067;
/// A live recording leaves the sizes of its segment and its clusters open.
constexpr std::int64_t kOpenSize = -1;

/// The leading zeros of an EBML number count its further bytes.
std::optional<std::int64_t> read_ebml_number(std::istream& file) {
  const int first = file.get();
  if (first <= 0) {
    return std::nullopt;
  }
  const int further = std::countl_zero(static_cast<std::uint8_t>(first));
  std::int64_t number = first & (0x7F >> further);
  for (int i = 0; i < further; ++i) {
    number = number << 8 | (file.get() & 0xFF);
  }
  const bool all_ones = number == (std::int64_t{1} << 7 * (further + 1)) - 1;
  return file ? std::optional(all_ones ? kOpenSize : number) : std::nullopt;
}

}  // namespace

bool matroska_is_whole(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::int64_t end = file.tellg();
  for (std::int64_t next = 0; next < end;) {
    const std::optional<std::int64_t> id = read_ebml_number(file.seekg(next));
    const std::optional<std::int64_t> size = read_ebml_number(file);
    next = file.tellg();
    if (!id || !size || *size > end - next) {
      return false;
    }
    if (*size != kOpenSize) {
      // The segment is entered, to find a tail that was never written, and what follows it is not the video's.
      (*id == kMatroskaSegment ? end : next) = next + *size;
    }
  }
  return true;
}

bool transport_stream_is_whole(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  const auto packet_starts = [&](int before_end) { return file.seekg(-before_end, std::ios::end).get() == 0x47; };
  // The 188 bytes of a packet stand alone, after 4 of time, or before 16 of error correction.
  constexpr std::array<std::pair<int, int>, 3> kLastAndStep{{{188, 188}, {188, 192}, {204, 204}}};
  return std::ranges::any_of(kLastAndStep, [&](const std::pair<int, int>& layout) {
    return packet_starts(layout.first) && packet_starts(layout.first + layout.second);
  });
}

}  // namespace vantage
