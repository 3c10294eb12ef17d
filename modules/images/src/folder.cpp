#include "vantage/images/folder.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "formats.h"
#include "masks.h"
#include "vantage/core/text.h"
#include "vantage/images/load.h"
#include "vantage/io/output_folder.h"

namespace vantage {
namespace {

namespace fs = std::filesystem;

/// A folder's name in lower case, and the factor in a name such as `images_4`.
struct ScaledName {
  std::string base;
  int reduction = 1;
};

ScaledName scaled_name(const fs::path& folder) {
  const std::string name = to_lower(folder.filename().string());
  const std::size_t mark = name.rfind('_');
  int reduction = 0;
  const char* end = name.data() + name.size();
  const bool numbered = mark != std::string::npos && std::from_chars(name.data() + mark + 1, end, reduction).ptr == end;
  return numbered && reduction > 0 ? ScaledName{name.substr(0, mark), reduction} : ScaledName{name};
}

bool is_named(const fs::path& folder, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, scaled_name(folder).base) != names.end();
}

bool is_mask_folder(const fs::path& folder) { return is_named(folder, {"mask", "masks"}); }

bool is_hidden(const std::string& name) {
  return name.starts_with('.') || name == "__MACOSX" || name == "@eaDir" || name == "lost+found";
}

/// Of the folders that the program writes, only a rendered capture is input; it has a truth.csv.
bool is_earlier_result(const fs::path& folder) {
  std::error_code unreadable;
  return (is_result_folder(folder) && !fs::exists(folder / "truth.csv", unreadable)) ||
         fs::exists(folder / kBatchMarker, unreadable);
}

std::optional<ImageFormat> format_of(const fs::path& path) {
  if (const std::optional<ImageFormat> format = format_by_extension(path)) {
    return format;
  }
  // Side-car thumbnails and backups of a photograph are not further photographs.
  const std::string extension = to_lower(path.extension().string());
  if (extension == ".thm" || extension == ".bak" || extension.ends_with('~') || extension.ends_with("_original")) {
    return std::nullopt;
  }
  return format_by_signature(read_start(path, kSignatureBytes).value_or(""));
}

/// The longer side of the first picture in a folder; 0 if that cannot be told.
int side_of_first_picture(const fs::path& folder) {
  std::error_code unreadable;
  for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder, unreadable), {})) {
    if (const cv::Size size = format_by_extension(path) ? load_image(path, 1).original : cv::Size(); !size.empty()) {
      return std::max(size.width, size.height);
    }
  }
  return 0;
}

/// nerfstudio and LLFF keep `images_2`, `images_4` and so on. A second ring may have such a name too, so the size of
/// the pictures decides.
bool is_reduced_copy(const fs::path& folder, const std::vector<fs::path>& siblings) {
  const ScaledName own = scaled_name(folder);
  return is_images_folder(folder) && std::ranges::any_of(siblings, [&](const fs::path& sibling) {
           const ScaledName other = scaled_name(sibling);
           if (other.base != own.base || other.reduction >= own.reduction) {
             return false;
           }
           const double ratio = static_cast<double>(other.reduction) / own.reduction;
           return std::abs(side_of_first_picture(folder) - ratio * side_of_first_picture(sibling)) <= 1;
         });
}

/// A project also holds what other programs made of its photographs.
void drop_derived_folders(std::vector<fs::path>& subfolders) {
  if (std::ranges::any_of(subfolders, is_images_folder)) {
    std::erase_if(subfolders, [all = subfolders](const fs::path& folder) {
      return is_reduced_copy(folder, all) ||
             is_named(folder, {"colmap", "dense", "depth", "depths", "normal", "normals", "sparse", "stereo"});
    });
  }
}

/// Moves the masks out of the pictures, and drops the clips that an iPhone saves with each Live Photo.
void separate_companions(FolderEntries& entries) {
  std::set<std::string> names;
  for (const fs::path& picture : entries.pictures) {
    names.insert({to_lower(picture.filename().string()), to_lower(picture.stem().string())});
  }
  std::erase_if(entries.pictures, [&](const fs::path& picture) {
    const std::string owner = name_in_mask(picture.filename());
    // `a.jpg` and `a.png` are two pictures, while `a.jpg.png` and `a_mask.png` say whose mask they are.
    const bool marked = owner != to_lower(picture.stem().string()) ||
                        (format_by_extension(owner) && format_by_extension(picture) == ImageFormat::kPng);
    const bool is_mask = marked && names.contains(owner);
    if (is_mask) {
      entries.masks.push_back(picture);
    }
    return is_mask;
  });
  const auto has_still = [&](const fs::path& video) { return names.contains(to_lower(video.stem().string())); };
  // A single clip with a picture of its name is a video with its poster.
  if (std::ranges::count_if(entries.videos, has_still) > 1) {
    std::erase_if(entries.videos, has_still);
  }
}

}  // namespace

bool is_images_folder(const fs::path& folder) {
  return is_named(folder, {"frames", "image", "images", "img", "imgs", "photos", "rgb"});
}

std::optional<fs::path> mask_folder_in(const fs::path& folder) {
  std::error_code error;
  std::set<fs::path> found;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (std::error_code absent; is_mask_folder(*entry) && entry->is_directory(absent) && !is_earlier_result(*entry)) {
      found.insert(*entry);
    }
  }
  return found.empty() ? std::nullopt : std::optional(*found.begin());
}

FolderEntries read_folder(const fs::path& folder) {
  FolderEntries entries;
  std::error_code error;
  std::vector<fs::directory_entry> found;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    found.push_back(*entry);
  }
  entries.fault = error ? "cannot read the folder: " + error.message() : "";
  std::ranges::sort(found);
  for (const fs::directory_entry& entry : found) {
    const fs::path& path = entry.path();
    if (is_hidden(path.filename().string())) {
      continue;
    }
    if (!entry.is_directory(error)) {
      if (const std::optional<ImageFormat> format = format_of(path)) {
        (format == ImageFormat::kVideo ? entries.videos : entries.pictures).push_back(path);
      }
    } else if (!is_earlier_result(path)) {
      (is_mask_folder(path) ? entries.mask_folders : entries.subfolders).push_back(path);
    }
  }
  drop_derived_folders(entries.subfolders);
  separate_companions(entries);
  return entries;
}

}  // namespace vantage
