#include "pixel_budget.h"
#include "vantage/cameras/mapping.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/features/still_background.h"
#include "vantage/outputs/exports/originals.h"
#include "vantage/pipeline/scene.h"

namespace vantage {

void refine_scene(Result& result) {
  constexpr Resolution kMegapixel{1000, 3000, FeatureOptions().contrast_threshold};
  const Reconstruction& rough = result.scene;
  const std::vector<int> posed = rough.posed();
  const bool large = kMegapixel.side <
                     median(each_of(
                         posed,
                         [&](int view) {
                           return std::sqrt(static_cast<double>(result.views[view].width) * result.views[view].height);
                         }));
  // The cameras from `place` must stay in their model's frame.
  const bool trained = std::ranges::all_of(placed_views(result), &ViewResult::training);
  if (posed.empty() || !(rough.from_turntable || (large && trained))) {
    return;
  }
  const Resolution resolution = large ? kMegapixel : closest_resolution({});
  Progress progress("Refining cameras", std::ssize(posed));
  std::vector<ImageFeatures> images(rough.views());
  // Each picture takes 300 MiB at a megapixel, so only two are in hand at once.
  const int lanes = large ? 2 : static_cast<int>(posed.size());
  parallel_for(lanes, [&](int lane) {
    for (size_t i = lane; i < posed.size(); i += lanes) {
      find_keypoints(images[posed[i]], load_original(result, result.views[posed[i]], resolution.decoded_side()), {}, {},
                     resolution);
      progress.advance();
    }
  });
  const std::vector<int> views = those_of(posed, [&](int view) { return images[view].size() > 0; });
  if (views.empty()) {
    return;
  }
  find_still_keypoints(images, views);
  ViewGraph graph(images, views);
  Reconstruction refined = tighten_cameras(graph, rough);
  if (rough.from_turntable || refined.posed().size() == posed.size()) {
    result.scene = std::move(refined);
  }
}

}  // namespace vantage
