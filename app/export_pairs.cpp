#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "export_commands.h"
#include "saved_result.h"
#include "vantage/core/log.h"
#include "vantage/core/sequences.h"
#include "vantage/images/listing.h"
#include "vantage/io/output_file.h"
#include "vantage/outputs/exports/best_views.h"
#include "vantage/outputs/exports/pairs.h"

namespace vantage {
namespace {

int export_pairs(const Arguments& arguments, const Settings& /*config*/) {
  const Result result = result_to_export(arguments);
  const std::vector<RankPair> pairs = neighbour_pairs(result, arguments.integer("--neighbours", 1, kMaxImages));
  const std::string list = pair_list(result, pairs);
  OutputFile out(arguments.has("--out") ? arguments.path("--out") : "-", "pair list");
  std::filesystem::path images = result.image_folder;
  if (arguments.has("--copy-to")) {
    images = arguments.path("--copy-to");
    const std::vector<int> views = all_indices(static_cast<int>(placed_views(result).size()));
    OutputFolder copies = folder_beside_result("export pairs", arguments, "--copy-to", result);
    copy_images(copies, result, views);
    copies.commit();
  } else if (std::ranges::any_of(result.views, [](const ViewResult& view) { return view.source.frame.has_value(); })) {
    log_warning("the list names frames of a video; give --copy-to DIR to save them as files");
  }
  out.stream() << list;
  out.commit();
  const std::size_t placed = placed_views(result).size();
  log_info(fmt::format("{} pairs instead of all {}; the names are relative to {}", pairs.size(),
                       placed * (placed - 1) / 2, (images / pair_list_folder(result)).string()));
  return kExitDone;
}

}  // namespace

Command pairs_subcommand() {
  return {
      .name = "pairs",
      .summary = "List neighbouring images, so that COLMAP or hloc need match only those",
      .examples = {"vantage export pairs result --out pairs.txt"},
      .parameters = with_result_parameters({
          {.name = "--out", .value = "FILE", .help = "Write the list here instead of to standard output"},
          {.name = "--copy-to", .value = "DIR", .help = "Also save the listed images there, as a video needs"},
          {.name = "--neighbours", .value = "N", .help = "Partners per image (6 on a circle, 12 on the sphere)"},
      }),
      .run = export_pairs,
  };
}

}  // namespace vantage
