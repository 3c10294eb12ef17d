#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace vantage {

namespace fs = std::filesystem;

inline std::string contents(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

class Scratch {
 public:
  Scratch() { path_ = mkdtemp((fs::temp_directory_path() / "vantage-XXXXXX").string().data()); }
  ~Scratch() { fs::remove_all(path_); }
  [[nodiscard]] const fs::path& path() const { return path_; }
  fs::path write(const fs::path& name, const std::string& bytes = "") const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

 private:
  fs::path path_;
};

}  // namespace vantage
