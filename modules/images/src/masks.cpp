#include "masks.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "vantage/core/error.h"
#include "vantage/core/log.h"
#include "vantage/core/text.h"
#include "vantage/images/folder.h"

namespace vantage {
namespace {

namespace fs = std::filesystem;

/// Numbers lose their leading zeros, because IDR and NeuS pair image/000012.png with mask/012.png.
std::string picture_key(const fs::path& folder, const std::string& name) {
  const bool number = !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
  const std::size_t zeros = number ? std::min(name.find_first_not_of('0'), name.size() - 1) : 0;
  return (folder / to_lower(name.substr(zeros))).lexically_normal();
}

/// The folder as it is, and without each part of its path that is named like `images`.
std::vector<fs::path> mirrored_folders(const fs::path& root, const fs::path& below) {
  std::vector<fs::path> folders{root / below};
  for (auto skipped = below.begin(); skipped != below.end(); ++skipped) {
    if (is_images_folder(*skipped)) {
      folders.push_back(root);
      for (auto part = below.begin(); part != below.end(); ++part) {
        folders.back() /= part == skipped ? "" : *part;
      }
    }
  }
  return folders;
}

}  // namespace

std::string name_in_mask(const fs::path& file_name) {
  std::string name = to_lower(file_name.stem().string());
  for (const std::string_view mark : {"_mask", "-mask", ".mask"}) {
    if (name.ends_with(mark)) {
      return name.substr(0, name.size() - mark.size());
    }
  }
  return name.starts_with("mask_") ? name.substr(name.find('_') + 1) : name;
}

void MaskIndex::add_file(const fs::path& mask) {
  by_picture_.emplace(picture_key(mask.parent_path(), name_in_mask(mask.filename())), mask);
}

void MaskIndex::add_folder(const fs::path& folder, const fs::path& pictures, UnusedMasks unused) {
  std::set<fs::path> visited;
  Listed& listed = by_folder_[folder];
  listed.unused = unused;
  for (std::vector<fs::path> pending{folder}; !pending.empty();) {
    const fs::path current = pending.back();
    pending.pop_back();
    if (std::error_code ignored; !visited.insert(fs::weakly_canonical(current, ignored)).second) {
      continue;
    }
    FolderEntries entries = read_folder(current);
    if (!entries.fault.empty()) {
      throw InputError(fmt::format("{}: it should hold masks, but {}", current.string(), entries.fault));
    }
    entries.masks.insert(entries.masks.end(), entries.pictures.begin(), entries.pictures.end());
    for (const fs::path& mask : entries.masks) {
      const fs::path mirror = pictures / current.lexically_relative(folder);
      // A picture may be named gas_mask.jpg itself.
      by_picture_.emplace(picture_key(mirror, mask.stem()), mask);
      by_picture_.emplace(picture_key(mirror, name_in_mask(mask.filename())), mask);
      listed.masks.push_back(mask);
    }
    pending.insert(pending.end(), entries.subfolders.begin(), entries.subfolders.end());
  }
}

void MaskIndex::assign(const fs::path& root, std::vector<ImageFile>& files) const {
  std::set<fs::path> used;
  for (ImageFile& file : files) {
    const fs::path name = file.name;
    for (const fs::path& folder : mirrored_folders(root, name.parent_path())) {
      for (const fs::path& form : {name.filename(), name.stem()}) {
        const auto found = by_picture_.find(picture_key(folder, form));
        if (file.mask.empty() && found != by_picture_.end() && found->second != file.path) {
          used.insert(file.mask = found->second);
        }
      }
    }
  }
  for (const auto& [folder, listed] : by_folder_) {
    const std::vector<fs::path>& masks = listed.masks;
    const auto unused = std::ranges::count_if(masks, [&](const fs::path& mask) { return !used.contains(mask); });
    if (unused > 0 && unused == std::ssize(masks) && listed.unused == UnusedMasks::kFault) {
      throw InputError(fmt::format("{0}: no mask matches an image; that of {1} must be named {1}.png", folder.string(),
                                   files.front().name));
    }
    if (unused > 0 && listed.unused != UnusedMasks::kExpected) {
      log_warning(fmt::format("{}: {} of {} masks match no image", folder.string(), unused, masks.size()));
    }
  }
}

}  // namespace vantage
