#include "vantage/io/files.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "file_descriptor.h"

namespace vantage {

std::string read_file(const std::filesystem::path& file, std::size_t most_bytes) {
  const FileDescriptor input(file, O_RDONLY);
  std::error_code no_size;  // A pipe has none.
  const std::size_t size = std::filesystem::file_size(file, no_size);
  std::string bytes;
  std::size_t filled = 0;
  for (std::size_t wanted = no_size ? 0 : size; wanted <= most_bytes; wanted = filled) {
    if (filled == bytes.size()) {
      bytes.resize(std::max(wanted + 1, 2 * filled));
    }
    const std::size_t count = input.read(bytes.data() + filled, bytes.size() - filled);
    if (count == 0) {
      bytes.resize(filled);
      return bytes;
    }
    filled += count;
  }
  throw InputError(fmt::format("{} is larger than the limit of {} bytes", file.string(), most_bytes));
}

std::string content_fingerprint(const std::filesystem::path& file) {
  const FileDescriptor input(file, O_RDONLY);
  std::string buffer(1 << 16, '\0');
  std::size_t size = 0;
  std::uint32_t sum = 0;
  while (const std::size_t count = input.read(buffer.data(), buffer.size())) {
    sum = checksum({buffer.data(), count}, sum);
    size += count;
  }
  return fmt::format("{}-{:08x}", size, sum);
}

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  const std::filesystem::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace vantage
