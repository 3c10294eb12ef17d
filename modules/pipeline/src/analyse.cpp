#include "vantage/pipeline/analyse.h"

#include <fmt/core.h>

#include "assemble.h"
#include "inspect.h"
#include "solve.h"
#include "vantage/core/sequences.h"
#include "vantage/images/white.h"
#include "vantage/viewpoints/layout.h"

namespace vantage {
namespace {

/// The solution with its views in order, and with what `place` needs of their pictures.
ObjectModel freeze(const SolvedCapture& solved, ImageSet& set, const Config& config) {
  ObjectModel model{select_views(solved.solution, solved.solution.order),
                    config.features,
                    solved.resolution,
                    set.framing,
                    set.images.front().source.white,
                    total_risk(solved.doubts) < kMostRisk,
                    {},
                    {}};
  for (const int view : solved.solution.order) {
    const Image& image = set.images[view];
    model.views.push_back({image.fingerprint, grey_of(image), image.source.name, colours_of(image)});
    model.images.push_back(set.features[view]);
    model.images.back().thumbnail = {};
  }
  return model;
}

/// What can be said of a capture apart from its cameras.
void weigh_files(SolvedCapture& solved, const ImageSet& set) {
  const std::vector<int> repeats =
      those_of(solved.solution.order, [&](int view) { return solved.leaders[view] != view; });
  if (!repeats.empty()) {
    std::vector<int> views = repeats;
    views.insert(views.begin() + 1, solved.leaders[repeats.front()]);
    const std::string others =
        repeats.size() > 1 ? fmt::format(", and {} more images repeat a view", repeats.size() - 1) : "";
    solved.doubts.push_back({0, "duplicates", "{0} shows the same view as {1}" + others + ".", views});
  }
  // The cameras can be sound while most of what was shot is missing.
  const auto lost = std::ranges::count_if(set.images, [](const Image& image) { return image.pixels.empty(); });
  if (2 * lost > std::ssize(set.images)) {
    solved.doubts.push_back({kEvenRisk, "lost_files",
                             fmt::format("{} of the {} files could not be read, so much of the capture may be missing. "
                                         "Copy them again.",
                                         lost, set.images.size())});
  }
}

}  // namespace

Analysis analyse_capture(std::span<const ImageFile> pictures, const Config& config) {
  Stopwatch stopwatch;
  ImageSet set = load_images(with_white(pictures, measure_white(pictures)), config.features);
  stopwatch.lap("load");

  SolvedCapture solved = solve_capture(set, config, stopwatch);
  const std::vector<JudgedPicture> judged = judge_own_detections(solved.solution, set.features);
  const Solution& solution = solved.solution;
  std::ranges::move(describe_layout(solution), std::back_inserter(solved.doubts));
  weigh_files(solved, set);

  Analysis analysis{{}, freeze(solved, set, config)};
  const Findings findings =
      find_defects(analysis.model, set, solution, places_in(solution.order, solution.scene.views()));
  stopwatch.lap("errors");

  Result& result = analysis.result = assemble_result(analysis.model, set, solution, judged, findings);
  set_verdict(result, set, solution, solved.doubts, solved.affirmation);
  for (int rank = 0, leader = 0; const int view : solution.order) {
    leader = solved.leaders[view] == view ? rank : leader;
    result.views[rank].duplicate_of = leader == rank ? -1 : leader;
    ++rank;
  }
  result.search_errors = solved.search_errors;
  result.times = stopwatch.times();
  return analysis;
}

}  // namespace vantage
