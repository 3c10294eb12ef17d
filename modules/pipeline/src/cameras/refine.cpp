#include "scene_keypoints.h"
#include "vantage/cameras/reconstruct.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/outputs/exports/originals.h"
#include "vantage/pipeline/scene.h"

namespace vantage {

void refine_scene(Result& result) {
  const Reconstruction& rough = result.scene;
  const std::vector<int> posed = rough.posed();
  std::vector<double> sides = each_of(posed, [&](int view) {
    return std::sqrt(static_cast<double>(result.views[view].width) * result.views[view].height);
  });
  const bool large = median(sides) > kFinestLook.side;
  // The cameras from `place` must stay in their model's frame.
  const bool trained = std::ranges::all_of(placed_views(result), &ViewResult::training);
  if (posed.empty() || !(rough.from_turntable || (large && trained))) {
    return;
  }
  const Scrutiny scrutiny = large ? kFinestLook : kCloserLook;
  Progress progress("Refining cameras", std::ssize(posed));
  std::vector<SceneView> views(rough.views());
  // Each picture takes 300 MiB at the finest look, so only two are in hand at once.
  constexpr int kLanes = 2;
  const int lanes = large ? kLanes : static_cast<int>(posed.size());
  parallel_for(lanes, [&](int lane) {
    for (size_t i = lane; i < posed.size(); i += lanes) {
      views[posed[i]] =
          find_scene_keypoints(load_original(result, result.views[posed[i]], scrutiny.decoded_side()), scrutiny);
      progress.advance();
    }
  });
  ViewGraph graph(std::move(views));
  Reconstruction refined = reconstruct_from_poses(graph, rough);
  if (rough.from_turntable || refined.posed().size() == posed.size()) {
    result.scene = std::move(refined);
  }
}

}  // namespace vantage
