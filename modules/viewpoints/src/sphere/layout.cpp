#include "vantage/viewpoints/layout.h"

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/viewpoints/sphere/path.h"
#include "vantage/viewpoints/sphere/verdict.h"

namespace vantage {
namespace {

/// How far off the views of a sound sphere are without cameras, at full confidence. Less confident ones are farther.
constexpr double kSphereUncertainty = to_radians(9);

}  // namespace

Layout lay_out_on_sphere(std::span<const ImageFeatures> images, std::span<const std::string> names,
                         const LayoutOptions& options, Stopwatch& stopwatch) {
  const Sphere sphere = fit_sphere(images, options.fit.seed);
  stopwatch.lap("sphere");
  Layout layout;
  layout.space = Space::kSphere;
  layout.off_circle = sphere.has_crossing_axes();
  if (sphere.leaves_the_circle()) {
    layout.standing = sphere.may_be_folded() ? Standing::kFoldedSphere : Standing::kSoundSphere;
  } else if (options.recognise_sphere) {
    return layout;
  }
  for (int view = 0; view < std::ssize(images); ++view) {
    if (!std::ranges::binary_search(sphere.strays, view)) {
      layout.views.push_back({view, viewpoint_of(sphere.rotations[view]), roll_of(sphere.rotations[view])});
    }
  }
  PairGraph graph(images, {});
  const std::vector<ViewPair> neighbours = match_neighbours(graph, layout.views);
  order_along_path(layout);
  std::vector<int> order = each_of(layout.views, &LaidView::image);
  layout.steps.chance = static_cast<float>(sphere.chance);
  layout.judgement = judge_sphere(sphere, order, names);
  for (int place = 0; LaidView & view : layout.views) {
    view.uncertainty = std::min(kPi, kSphereUncertainty / std::pow(layout.judgement.confidences[place++] + 1e-3, 2));
  }
  stopwatch.lap("order");
  layout.words = track_words(graph, neighbours, options.max_features);
  layout.fit_regions();
  stopwatch.lap("visibility");
  return layout;
}

}  // namespace vantage
