#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace vantage {

inline constexpr int kMaxImages = 50'000;

/// A picture in a folder. It may still prove unreadable.
struct ImageFile {
  std::string name;  ///< Path relative to the folder.
  std::filesystem::path path;
  std::filesystem::path mask;        ///< Empty if it has none.
  std::optional<int> object;         ///< Set only if every name in the folder is like COIL's `obj12__35.png`.
  std::optional<double> true_angle;  ///< Degrees, from such a name.
};

struct ListOptions {
  std::filesystem::path masks;  ///< Holds `<name>.png` for each masked image. Empty: the subfolder `masks`, if any.
  int max_images = kMaxImages;
};

/// The pictures under `folder` by name, without hidden files, masks and earlier results. Formats that cannot be read
/// are listed too, so that `load_image` can say why. Throws InputError if there are none, or too many.
std::vector<ImageFile> list_images(const std::filesystem::path& folder, const ListOptions& options = {});

/// The objects of a COIL-style folder in rising order; none for any other folder.
std::vector<int> coil_objects(const std::vector<ImageFile>& files);

/// Views `first`, `first + every`, ... of one COIL object by true angle or, without `object`, of all files by name.
/// Throws InputError if the folder has no such object.
std::vector<ImageFile> pick_views(const std::vector<ImageFile>& files, std::optional<int> object, int every = 1,
                                  int first = 0);

}  // namespace vantage
