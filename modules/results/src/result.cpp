#include "vantage/results/result.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "vantage/core/error.h"
#include "vantage/images/listing.h"

namespace vantage {

void set_image_source(Result& result, const std::filesystem::path& source) {
  const std::filesystem::path former = std::exchange(result.image_folder, folder_of_images(source));
  std::vector<ImageFile*> files;
  for (ViewResult& view : result.views) {
    view.source.name = view.image;
    files.push_back(&view.source);
    const std::filesystem::path moved = result.image_folder / view.source.mask.lexically_relative(former);
    if (std::error_code absent; std::filesystem::is_regular_file(moved, absent)) {
      view.source.mask = moved;
    }
  }
  locate_images(result.image_folder, files);
}

std::span<const ViewResult> placed_views(const Result& result) {
  return {result.views.begin(), std::ranges::partition_point(result.views, &ViewResult::placed)};
}

int find_view(const Result& result, const std::string& name) {
  std::vector<int> namesakes;
  for (int i = 0; i < std::ssize(result.views); ++i) {
    const std::filesystem::path image = result.views[i].image;
    if (image == name) {
      return i;
    }
    if (image.filename() == std::filesystem::path(name).filename()) {
      namesakes.push_back(i);
    }
  }
  if (namesakes.size() != 1) {
    throw InputError(fmt::format("the result has {} named {}; give a name from its views.csv",
                                 namesakes.empty() ? "no image" : "several images", name));
  }
  return namesakes.front();
}

const char* verdict_name(Verdict verdict) {
  return std::array{"reliable", "ambiguous", "failed"}.at(static_cast<int>(verdict));
}

std::string layout_phrase(const Result& result) {
  const std::size_t placed = placed_views(result).size();
  const std::size_t all = result.views.size();
  const std::string count =
      fmt::format("{}{} image{} placed", placed == all ? "" : fmt::format("{} of ", placed), all, all == 1 ? "" : "s");
  const std::string circle = result.closed ? "a full turn" : fmt::format("an open arc of {:.0f}°", result.coverage);
  if (placed > 0 && result.verdict == Verdict::kFailed) {
    return fmt::format("No order was found for {} images", all);
  }
  return placed == 0 ? count : fmt::format("{} on {}", count, result.on_sphere ? "the viewing sphere" : circle);
}

}  // namespace vantage
