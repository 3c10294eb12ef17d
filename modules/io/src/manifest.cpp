#include "manifest.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iomanip>
#include <map>

#include "staging.h"
#include "vantage/io/files.h"
#include "vantage/io/output_folder.h"

namespace vantage {

namespace fs = std::filesystem;

namespace {

struct Manifest {
  std::string kind;
  std::map<std::string, std::string> prints;  ///< Fingerprints by relative path.
};

constexpr std::string_view kKindLine = "kind";
constexpr std::string_view kNestedResult = "result";

/// A file that was emptied, as by a full disk, holds nothing that could be lost.
bool is_of_empty_file(std::string_view print) { return print.starts_with("0-"); }

Manifest read_manifest(const fs::path& folder) {
  Manifest manifest;
  std::ifstream in(folder / kManifestName);
  for (std::string print, name; in >> print >> std::quoted(name);) {
    if (print == kKindLine) {
      manifest.kind = name;
    } else {
      manifest.prints[name] = print;
    }
  }
  return manifest;
}

/// A nested result is judged by its own manifest, because it may have been run again since.
void survey_result(const fs::path& top, const fs::path& folder, FolderContents& contents) {
  const Manifest manifest = read_manifest(folder);
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const fs::path name = entry->path().lexically_relative(folder);
    const fs::path from_top = entry->path().lexically_relative(top);
    const auto listed = manifest.prints.find(name);
    if (name.string().ends_with(kStagingSuffix)) {
      entry.disable_recursion_pending();
    } else if (listed == manifest.prints.end()) {
      (name == kManifestName ? contents.written : contents.foreign).push_back(from_top);
    } else if (const std::string print = fingerprint(*entry); print != listed->second && !is_of_empty_file(print)) {
      contents.changed.push_back(from_top);
    } else {
      contents.written.push_back(from_top);
      if (listed->second == kNestedResult) {
        entry.disable_recursion_pending();
        survey_result(top, entry->path(), contents);
      }
    }
  }
}

}  // namespace

std::string fingerprint(const fs::directory_entry& entry) {
  if (entry.is_symlink()) {
    return fmt::format("link-{:08x}", checksum(fs::read_symlink(entry).string()));
  }
  if (entry.is_directory()) {
    return std::string(fs::exists(entry.path() / kManifestName) ? kNestedResult : "folder");
  }
  return entry.is_regular_file() ? content_fingerprint(entry.path()) : "special";
}

void write_manifest(const fs::path& folder, std::string_view kind) {
  Manifest manifest;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const std::string print = fingerprint(*entry);
    manifest.prints[entry->path().lexically_relative(folder)] = print;
    if (print == kNestedResult) {
      entry.disable_recursion_pending();
    }
  }
  std::ofstream out(folder / kManifestName);
  out << kKindLine << ' ' << std::quoted(kind) << '\n';
  for (const auto& [name, print] : manifest.prints) {
    out << print << ' ' << std::quoted(name) << '\n';
  }
  out.close();
  if (!out) {
    throw fs::filesystem_error("write", folder, {errno, std::generic_category()});
  }
}

std::string result_kind(const fs::path& folder) {
  const Manifest manifest = read_manifest(folder);
  if (!manifest.kind.empty()) {
    return manifest.kind;
  }
  // Release 1.0.0 recorded no kind. The first of these files that its manifest lists tells which command it was.
  constexpr auto kLandmarks = std::to_array<std::pair<const char*, const char*>>({
      {"model.vantage", "run"},
      {"gesture_summary.json", "run (gestures)"},
      {"matrix.csv", "place"},
      {"matrix.mtx", "place"},
      {"errors.csv", "fit"},
      {"summary.json", "check"},
      {"frames.csv", "export frames"},
      {"truth.csv", "render"},
      {"CREDIT.txt", "datasets pull"},
  });
  if (std::ranges::any_of(manifest.prints, [](const auto& entry) { return entry.second == kNestedResult; })) {
    return "run";
  }
  const auto* found =
      std::ranges::find_if(kLandmarks, [&](auto entry) { return manifest.prints.contains(entry.first); });
  return found == kLandmarks.end() ? "" : found->second;
}

bool is_complete_result(const fs::path& folder) {
  const auto is_there = [&](const auto& entry) {
    const auto& [name, print] = entry;
    std::error_code no_file;
    return print == kNestedResult ? is_complete_result(folder / name)
                                  : fs::exists(folder / name, no_file) &&
                                        (is_of_empty_file(print) || fs::file_size(folder / name, no_file) > 0);
  };
  const Manifest manifest = read_manifest(folder);
  return !manifest.prints.empty() && std::ranges::all_of(manifest.prints, is_there);
}

FolderContents survey_folder(const fs::path& folder) {
  FolderContents contents;
  if (fs::exists(folder)) {
    survey_result(folder, folder, contents);
  }
  return contents;
}

}  // namespace vantage
