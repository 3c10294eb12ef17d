#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace vantage {

/// What one folder holds, each by name. Hidden files, earlier results and all else that is no input are left out.
struct FolderEntries {
  std::vector<std::filesystem::path> pictures;
  std::vector<std::filesystem::path> videos;
  std::vector<std::filesystem::path> masks;  ///< Files such as `a_mask.png` that lie beside their pictures.
  std::vector<std::filesystem::path> subfolders;
  std::vector<std::filesystem::path> mask_folders;  ///< Subfolders with a name such as `masks`; not in `subfolders`.
  std::string fault;                                ///< Why it cannot be read, if so.
};

FolderEntries read_folder(const std::filesystem::path& folder);

/// The first of a folder's `mask_folders`, without a look at its files. Further ones, such as masks_2, hold reduced
/// copies.
std::optional<std::filesystem::path> mask_folder_in(const std::filesystem::path& folder);

/// Whether it has the name that projects of COLMAP, nerfstudio and the like give to their folder of photographs.
bool is_images_folder(const std::filesystem::path& folder);

}  // namespace vantage
