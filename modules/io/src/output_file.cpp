#include "vantage/io/output_file.h"

#include <fmt/core.h>

#include <fstream>
#include <iostream>

#include "staging.h"

namespace vantage {

namespace fs = std::filesystem;

namespace {

void require_replaceable(const fs::path& file, std::string_view signature, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(file, input, absent)) {
      throw InputError(fmt::format("{} is an input; choose another name for the output", file.string()));
    }
  }
  std::string start(signature.size(), '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  if (!fs::is_empty(file) && (signature.empty() || start != signature)) {
    throw InputError(fmt::format("{} exists and is not an earlier output of this kind; move it or choose another name",
                                 file.string()));
  }
}

}  // namespace

struct OutputFile::State {
  fs::path target;
  bool direct = false;
  std::optional<Staging> staging;
  std::ofstream file;
};

OutputFile::OutputFile(const fs::path& file, std::string_view signature, const std::vector<fs::path>& inputs)
    : state_(std::make_unique<State>()) {
  std::error_code absent;
  const fs::file_status status = fs::status(file, absent);
  state_->direct = file == "-" || file == "/dev/stdout" || fs::is_other(status);
  state_->target = state_->direct ? file : resolve_path(file);
  if (state_->direct) {
    return;
  }
  if (fs::is_directory(status) || !file.has_filename()) {
    throw InputError(fmt::format("'{}' is a folder, and the output is a file", file.string()));
  }
  if (fs::exists(status)) {
    require_replaceable(file, signature, inputs);
  }
  require_writable(state_->target.parent_path());
}

OutputFile::~OutputFile() = default;

std::ostream& OutputFile::stream() {
  auto& [target, direct, staging, file] = *state_;
  if (target == "-" || target == "/dev/stdout") {
    return std::cout;
  }
  if (!file.is_open()) {
    file.open(direct ? target : staging.emplace(target.parent_path(), target).output(), std::ios::binary);
    if (!file) {
      throw file_error("write", target);
    }
  }
  return file;
}

void OutputFile::commit() {
  auto& [target, direct, staging, file] = *state_;
  std::ostream& out = stream().flush();
  if (file.is_open()) {
    file.close();
  }
  if (!out) {
    throw file_error("write", target);
  }
  if (staging) {
    if (fs::exists(target)) {
      fs::permissions(staging->output(), fs::status(target).permissions());
    }
    fs::rename(staging->output(), target);
    staging.reset();
  }
}

}  // namespace vantage
