#include "far_patch.h"

#include <algorithm>

namespace vantage {

std::vector<int> far_views(const ObjectModel& model, const Viewpoint& viewpoint) {
  const int sampled = std::min(model.size(), kMostFarViews);
  std::vector<int> views;
  for (int k = 0; k < sampled; ++k) {
    if (const int view = k * model.size() / sampled;
        model.visibility.viewpoints[view].dot(viewpoint) < std::cos(kFarAway)) {
      views.push_back(view);
    }
  }
  return views;
}

FarPatch find_far_patch(const ModelTextures& textures, std::span<const int> views, const Texture& texture,
                        Point middle) {
  const Patch patch(texture, middle);
  const auto patch_at = [&](int view, Point shift) {
    const Patch::Found found = patch.best_beside(textures[view], shift);
    return FarPatch{view, shift, middle + found.shift, found.difference};
  };
  std::vector<FarPatch> tried;
  for (const int view : views) {
    tried.push_back(patch_at(view, patch.search(textures[view])));
    // The search can miss a copy that the patch only overlaps, so the same place is tried too: a part of a wrong frame
    // has not moved.
    tried.push_back(patch_at(view, 0));
  }
  std::ranges::stable_sort(tried, {}, &FarPatch::difference);
  FarPatch best;
  for (const FarPatch& rough : std::span(tried).first(std::min<size_t>(tried.size(), kRefinedPlaces))) {
    for (const float down : {0.0F, -kRefiningStep, kRefiningStep}) {
      for (const float across : {0.0F, -kRefiningStep, kRefiningStep}) {
        best =
            std::ranges::min(best, patch_at(rough.view, rough.shift + Point(across, down)), {}, &FarPatch::difference);
      }
    }
  }
  return best;
}

}  // namespace vantage
