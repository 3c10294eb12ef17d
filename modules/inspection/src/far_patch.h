#pragma once

#include <vector>

#include "patch.h"
#include "tuning.h"
#include "vantage/inspection/pixel_check.h"

namespace vantage {

/// A patch of a query view, found in a view from which the object should look quite different.
struct FarPatch {
  int view = -1;
  Point shift;           ///< In pixels, from the query view to the far one.
  Point middle;          ///< The pixel of the query view at which the two are most alike.
  float difference = 1;  ///< As for a `Patch`.
};

/// An even sample of the views that are far from a viewpoint, so that a search of them takes a bounded time.
std::vector<int> far_views(const ObjectModel& model, const Viewpoint& viewpoint);

/// The place in those views that is most like the query view about the pixel `middle`.
FarPatch find_far_patch(const ModelTextures& textures, std::span<const int> views, const Texture& texture,
                        Point middle);

}  // namespace vantage
