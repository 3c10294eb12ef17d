#include "solve.h"

#include <fmt/core.h>

#include "camera_search.h"
#include "leftovers.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/error.h"
#include "vantage/core/sequences.h"
#include "vantage/errors/rigid_tracks.h"
#include "vantage/features/repeats.h"
#include "vantage/viewpoints/layout.h"
#include "vantage/viewpoints/visibility_alone.h"

namespace vantage {
namespace {

/// This many views cover a sphere in steps that still match. Any others are placed between them.
constexpr int kMostKeyViews = 150;

void require_enough_images(const ImageSet& set) {
  const size_t usable = set.usable().size();
  if (usable >= kLeastCaptureViews) {
    return;
  }
  const auto bad = std::ranges::find_if(set.images, [](const Image& image) { return !image.status.empty(); });
  const std::string example = bad == set.images.end() ? "" : fmt::format(" ({}: {})", bad->source.name, bad->cause);
  const ImageFile first = set.images.empty() ? ImageFile() : set.images.front().source;
  const std::string source = first.frame ? first.path : first.path.parent_path();
  throw InputError(fmt::format("{} has {} usable images of {}{}; at least {} are needed",
                               source.empty() ? "the capture" : source, usable, set.images.size(), example,
                               kLeastCaptureViews));
}

Estimate unordered(const ImageSet& set, std::span<const int> views) {
  Estimate estimate{Reconstruction::blank(set.features),
                    {},
                    {{1, "no_turn", "The images are copies of one or two photographs. Turn the object between shots."}},
                    {}};
  for (const int view : views) {
    estimate.scene.set_camera(view, aimed_camera(Viewpoint::UnitX(), 0), {}, PoseEvidence::rough(0, kPi));
  }
  return estimate;
}

/// The paper's method: k-means words and no geometry.
void solve_by_words(SolvedCapture& solved, const ImageSet& set, Space space, const Config& config,
                    Stopwatch& stopwatch) {
  Solution& solution = solved.solution;
  solution.words = cluster_words(set.features, set.usable(), config.capture.words, config.seed);
  stopwatch.lap("vocabulary");
  solved.search_errors =
      solve_by_visibility(solution, set.features, set.usable(), space, seeded_fit(config), config.capture.refit_arcs);
  solved.doubts = {{kEvenRisk, "unchecked", "The paper's method does not weigh its order against any other."}};
}

void solve_by_tracks(SolvedCapture& solved, ImageSet& set, CameraSearch& search, const Config& config,
                     Stopwatch& stopwatch) {
  ViewGraph graph(set.features, set.usable());
  solved.leaders = find_repeats(graph);
  const std::vector<int> different = those_of(graph.views(), [&](int view) { return solved.leaders[view] == view; });
  graph.keep(graph.signatures().spread(different, kMostKeyViews));
  stopwatch.lap("matches");

  Estimate estimate = different.size() < kLeastCaptureViews ? unordered(set, different) : search.find_cameras(graph);
  Solution& solution = solved.solution;
  solution.scene = std::move(estimate.scene);
  if (solution.scene.points.empty()) {
    estimate.words = rigid_pieces(solution.scene, set.features, estimate.words);
  }
  solution.words = words_of_tracks(set.features, solution.scene.posed(),
                                   cap_tracks(std::move(estimate.words), graph.size(), config.capture.max_features));
  solution.steps = search.order().steps;
  solved.search_errors = search.order().search_errors;
  solved.affirmation = std::move(estimate.affirmation);
  solved.doubts = std::move(estimate.doubts);
  stopwatch.lap("vocabulary");

  read_layout(solution, solved.leaders, search.space());
  std::vector<ViewGroup> set_aside = search.order().set_aside;
  set_aside.push_back({std::move(estimate.refuted), false});
  place_leftovers(solved, set, set_aside, search.space());
  if (solution.visibility.space == Space::kSphere) {
    solution.steps.camera_motion = {};
  }
  fit_regions(solution);
  group_leftovers(solution.scene, graph, set_aside);
  set_aside_leftovers(solved, set, set_aside);
}

}  // namespace

SolvedCapture solve_capture(ImageSet& set, const Config& config, Stopwatch& stopwatch) {
  require_enough_images(set);
  CameraSearch search(set, config, stopwatch);
  // Some images may have turned out blank.
  require_enough_images(set);
  SolvedCapture solved;
  solved.leaders = all_indices(static_cast<int>(set.images.size()));
  if (config.capture.method == Method::kTracks) {
    solve_by_tracks(solved, set, search, config, stopwatch);
  } else {
    solve_by_words(solved, set, search.space().value_or(Space::kCircle), config, stopwatch);
  }
  solved.resolution = search.resolution();
  stopwatch.lap("visibility");
  return solved;
}

void mark_unrelated(Image& image) {
  image.status = "unrelated";
  image.cause = "it matches no view of the object";
}

}  // namespace vantage
