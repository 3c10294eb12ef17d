#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats.h"
#include "vantage/core/error.h"
#include "vantage/outputs/exports/scene.h"

namespace vantage {
namespace {

/// Such as `images_4`, which nerfstudio reads in place of `images`.
bool is_reduced_folder(const std::string& name) {
  const std::size_t factor = name.find('_') + 1;
  return (name.starts_with("images_") || name.starts_with("masks_")) &&
         name.find_first_not_of("0123456789", factor) == std::string::npos;
}

bool is_other_model_file(const std::filesystem::path& name) {
  return !name.filename().string().starts_with('.') && std::ranges::count(kModelFiles, name.string()) == 0;
}

}  // namespace

void require_no_derived_files(const std::filesystem::path& scene) {
  std::set<std::string> derived;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(scene, unreadable)) {
    if (is_reduced_folder(entry.path().filename())) {
      derived.insert(entry.path());
    }
  }
  for (const auto& entry : std::filesystem::recursive_directory_iterator(scene / "sparse", unreadable)) {
    if (!entry.is_directory(unreadable) && is_other_model_file(entry.path().lexically_relative(scene))) {
      derived.insert(entry.path());
    }
  }
  if (!derived.empty()) {
    throw InputError(fmt::format(
        "another program made {} for the earlier scene, and a trainer would mix that with the new one; delete it or "
        "choose another output folder",
        fmt::join(derived, ", ")));
  }
}

}  // namespace vantage
