#include "staging.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

namespace vantage {

namespace fs = std::filesystem;

fs::path resolve_path(const fs::path& path) {
  std::error_code code;
  const fs::path resolved = fs::weakly_canonical(fs::current_path() / path, code);
  if (code) {
    throw file_error("use", path, code);
  }
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

void require_writable(const fs::path& target) {
  fs::path folder = target;
  while (!fs::exists(folder)) {
    folder = folder.parent_path();
  }
  if (::access((folder / ".").c_str(), W_OK) != 0) {
    throw file_error("write to", target);
  }
}

Staging::Staging(const fs::path& parent, const fs::path& target) {
  const std::string name = target.filename();
  folder_ = parent / fmt::format(".{:08x}{}", checksum(name), kStagingSuffix);
  std::error_code code;
  fs::create_directories(folder_, code);
  if (code) {
    throw file_error("write", target, code);
  }
  if (!lock_.emplace(folder_, O_RDONLY | O_DIRECTORY | O_NOFOLLOW).try_lock()) {
    throw InputError(fmt::format("another run is writing {}", target.string()));
  }
  fs::remove_all(output());
}

Staging::~Staging() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

}  // namespace vantage
