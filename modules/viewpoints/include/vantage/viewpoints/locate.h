#pragma once

#include "vantage/cameras/resection.h"
#include "vantage/viewpoints/solution.h"

namespace vantage {

/// Where a picture was taken from, and what it shows.
struct Location {
  CameraPose pose;
  Lens lens;
  PoseEvidence evidence;
  KeypointFeatures words;
  int neighbour = 0;                 ///< The known view that it has most in common with.
  std::vector<PointMatch> points{};  ///< The scene's points that bear its camera out.
};

/// Places each picture on its own among the views of a solution, which it leaves as it is (section 6). Nothing for a
/// picture that shows something else. `images` are the solution's.
std::vector<std::optional<Location>> locate_pictures(const Solution& known, std::span<const ImageFeatures> images,
                                                     std::span<const ImageFeatures* const> pictures);

/// Enters a located view in a solution that has its points, as the image with this id.
void add_view(Solution& solution, int view, Location location);

}  // namespace vantage
