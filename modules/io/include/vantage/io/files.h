#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace vantage {

/// The whole of a file. A missing or unreadable one, or one above `most_bytes`, is an InputError.
std::string read_file(const std::filesystem::path& file, std::size_t most_bytes = std::size_t{1} << 31);

/// The size and checksum of a regular file, which change whenever its content does. An unreadable one is an InputError.
std::string content_fingerprint(const std::filesystem::path& file);

/// Whether `path` is `folder` or lies under it. Both must be absolute and free of links.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace vantage
