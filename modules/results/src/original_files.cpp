#include "vantage/results/original_files.h"

#include <fmt/core.h>

#include <map>

#include "vantage/core/error.h"
#include "vantage/core/parallel.h"
#include "vantage/io/csv_writer.h"
#include "vantage/io/files.h"

namespace vantage {
namespace {

using Fingerprints = std::map<std::filesystem::path, std::string>;

/// Empty for what is no file. A video is read once for all its frames.
Fingerprints present_fingerprints(const Result& result) {
  Fingerprints prints;
  for (const ViewResult& view : placed_views(result)) {
    prints.insert({{view.source.path, ""}, {view.source.mask, ""}});
  }
  std::vector<Fingerprints::pointer> files;
  for (auto& entry : prints) {
    if (std::error_code absent; std::filesystem::is_regular_file(entry.first, absent)) {
      files.push_back(&entry);
    }
  }
  parallel_for(static_cast<int>(files.size()), [&](int i) { files[i]->second = content_fingerprint(files[i]->first); });
  return prints;
}

}  // namespace

void fingerprint_originals(Result& result) {
  Fingerprints prints = present_fingerprints(result);
  for (ViewResult& view : std::span(result.views).first(placed_views(result).size())) {
    view.fingerprint = prints[view.source.path];
    view.mask_fingerprint = prints[view.source.mask];
  }
}

void require_unchanged_originals(const Result& result) {
  const Fingerprints prints = present_fingerprints(result);
  const auto require = [&](const std::filesystem::path& file, const std::string& earlier) {
    if (const std::string& now = prints.at(file); !earlier.empty() && !now.empty() && now != earlier) {
      throw InputError(
          fmt::format("{} has changed since the result was made; restore it, or make the result again", file.string()));
    }
  };
  for (const ViewResult& view : placed_views(result)) {
    require(view.source.path, view.fingerprint);
    require(view.source.mask, view.mask_fingerprint);
  }
}

void write_original_rows(std::ostream& out, const Result& result) {
  const std::filesystem::path here = std::filesystem::current_path();
  CsvWriter table(out);
  table.row("image", "fingerprint", "mask", "mask_fingerprint");
  for (const ViewResult& view : placed_views(result)) {
    // Relative, so that masks which move with their images are found again.
    std::filesystem::path mask = view.source.mask;
    if (!mask.empty()) {
      mask = std::filesystem::relative(here / mask.parent_path(), here / result.image_folder) / mask.filename();
    }
    table.row(view.image, view.fingerprint, mask.lexically_normal().string(), view.mask_fingerprint);
  }
}

}  // namespace vantage
