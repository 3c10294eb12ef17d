#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "vantage/images/image_file.h"

namespace vantage {

/// What is left of a mask's file name, in lower case, without its extension and a mark such as `_mask`.
std::string name_in_mask(const std::filesystem::path& file_name);

/// What it means if masks of a folder match no picture.
enum class UnusedMasks {
  kFault,     ///< The folder is part of the input: single ones get a warning, and all of them are an InputError.
  kDoubt,     ///< It only lies beside the input, and may be another capture's: a warning.
  kExpected,  ///< The input is one picture of many.
};

/// The masks of a capture, by the pictures that they may belong to.
class MaskIndex {
 public:
  /// A mask that lies beside its picture.
  void add_file(const std::filesystem::path& mask);
  /// A folder whose tree mirrors that of `pictures`, or that of `pictures/images`.
  void add_folder(const std::filesystem::path& folder, const std::filesystem::path& pictures,
                  UnusedMasks unused = UnusedMasks::kFault);

  [[nodiscard]] bool empty() const { return by_picture_.empty(); }

  /// Gives a mask to each file that has none yet, and reports the masks that are left over.
  void assign(const std::filesystem::path& root, std::vector<ImageFile>& files) const;

 private:
  struct Listed {
    UnusedMasks unused = UnusedMasks::kFault;
    std::vector<std::filesystem::path> masks;
  };

  std::map<std::string, std::filesystem::path> by_picture_;
  std::map<std::filesystem::path, Listed> by_folder_;
};

}  // namespace vantage
