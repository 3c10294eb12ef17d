#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string_view>
#include <vector>

namespace vantage {

/// A file that appears whole on `commit`, or not at all. Construct it before the work, so that a refusal comes early.
class OutputFile {
 public:
  /// `signature` is how every file of this kind starts. An existing file is replaced only if it is empty or starts that
  /// way, and never if it is one of `inputs`. "-" (standard output), a pipe or a device is written as the data comes.
  OutputFile(const std::filesystem::path& file, std::string_view signature,
             const std::vector<std::filesystem::path>& inputs = {});
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  std::ostream& stream();
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vantage
