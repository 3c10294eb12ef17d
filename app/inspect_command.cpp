#include <fmt/format.h>

#include <iostream>

#include "commands.h"
#include "saved_result.h"
#include "vantage/core/sequences.h"
#include "vantage/images/encode.h"
#include "vantage/outputs/exports/error_sheet.h"
#include "vantage/outputs/exports/inspection.h"
#include "vantage/results/errors.h"
#include "vantage/results/read.h"
#include "vantage/results/text.h"

namespace vantage {
namespace {

std::string image_line(const ViewResult& view) {
  const std::string facts =
      view.placed()
          ? fmt::format(" At {:.1f}°, confidence {:.2f}{}{}.", view.angle, view.confidence,
                        view.checked || view.flagged() ? fmt::format(", error score {:.2f}", view.error_score) : "",
                        view.reference.empty() ? "" : ", nearest reference " + view.reference)
          : "";
  return printable(fmt::format("{}: {}, {}.{}", view.image, check_name(view), finding_of(view), facts)) + '\n';
}

std::string confusion_line(const Result& result, std::span<const Inconsistency> errors) {
  const std::vector<std::string> confused = each_of(most_confused(errors, 8), [&](const ConfusedFeature& one) {
    return fmt::format("{} ({} wrong)", printable(result.features[one.feature].name), one.wrong);
  });
  return confused.empty() ? "" : fmt::format("Confused most often: {}.\n", fmt::join(confused, ", "));
}

template <typename Item>
std::span<const Item> worst_of(const std::vector<Item>& items, std::size_t top) {
  return std::span(items).first(std::min(top, items.size()));
}

int inspect_result(const Arguments& arguments, const Settings& /*config*/) {
  const std::size_t top = arguments.integer("--top", 1, std::numeric_limits<int>::max()).value_or(20);
  Result result = saved_result(arguments);
  read_result_features(arguments.path("RESULT"), result);
  read_result_errors(arguments.path("RESULT"), result);
  const ErrorFilter filter{arguments.text("--image"), arguments.text("--feature"), arguments.text("--kind")};
  const std::vector<ListedDefect> all_defects = matching_defects(result, filter);
  const std::span<const ListedDefect> defects = worst_of(all_defects, top);
  const std::vector<Inconsistency> all_errors = matching_errors(result, filter);
  // Detectors often miss, so misses are listed only for someone who asks about one image, feature or kind.
  const bool asked = !(filter.image + filter.feature + filter.kind).empty();
  const std::vector<Inconsistency> listed = asked ? all_errors : those_of(all_errors, is_wrong_detection);
  const std::vector<Inconsistency> leading = asked ? listed : pick(listed, leading_errors(listed, top));
  const std::span<const Inconsistency> errors = worst_of(leading, top);

  std::cout << (filter.image.empty() ? result_text(result) : image_line(result.views[find_view(result, filter.image)]));
  if (!defects.empty()) {
    std::cout << fmt::format("\nDefects ({} of {}):\n{}", defects.size(), all_defects.size(),
                             defect_table(result, defects));
  } else if (filter.feature.empty() && filter.kind.empty()) {
    std::cout << "\nNo defects were found.\n";
  }
  std::cout << (errors.empty() ? "\nNo detection errors were found.\n"
                               : fmt::format("\nThe surest {} of {} detection errors:\n{}", errors.size(),
                                             listed.size(), error_table(result, errors)))
            << confusion_line(result, listed);
  if (listed.size() < all_errors.size()) {
    std::cout << fmt::format("Features were missed {} times, as is normal; --kind missed lists those.\n",
                             std::ranges::count(all_errors, ErrorKind::kMissed, &Inconsistency::kind));
  }
  if (arguments.has("--save")) {
    OutputFolder out = folder_beside_result("inspect", arguments, "--save", result);
    const int written = write_annotated(out, result, errors, defects);
    if (!errors.empty()) {
      constexpr std::size_t kMostSheetRows = 100;
      out.write("errors.png", encode_png(error_sheet(result, errors.first(std::min(errors.size(), kMostSheetRows)))));
    }
    out.commit();
    std::cout << fmt::format("Annotated images in {}: {}{}\n", arguments.text("--save"), written,
                             errors.empty() ? "" : ". errors.png shows each error beside true sightings.");
  }
  return kExitDone;
}

}  // namespace

Command inspect_command() {
  return {
      .name = "inspect",
      .summary = "List a result's defects and surest detection errors, and draw them on the images",
      .examples = {"vantage inspect result", "vantage inspect result --image IMG_0412.jpg --save marked",
                   "vantage inspect result --feature f120 --kind missed"},
      .parameters = with_result_parameters({
          {.name = "--image", .value = "NAME", .help = "Only the errors in this image"},
          {.name = "--feature", .value = "NAME", .help = "Only the errors of this feature"},
          {.name = "--kind", .value = "KIND", .help = "Only the spurious, the misplaced or the missed"},
          {.name = "--top", .value = "N", .help = "How many to list (20)"},
          {.name = "--save",
           .value = "DIR",
           .help = "Save the images with what is listed drawn on them, and a sheet of the errors"},
      }),
      .run = inspect_result,
  };
}

}  // namespace vantage
