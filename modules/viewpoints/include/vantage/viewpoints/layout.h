#pragma once

#include <optional>

#include "vantage/viewpoints/solution.h"
#include "vantage/viewpoints/verdict.h"

namespace vantage {

/// Fewer views at one height are no row.
inline constexpr size_t kLeastRowViews = 6;

/// Reads the viewpoints, the order and the shape of the capture off the cameras: an arc, a ring, rows or a sphere. The
/// scene is turned about z so that the first view has azimuth 0. A repeat follows the view that `leaders` names, and
/// takes its viewpoint.
void read_layout(Solution& solution, std::span<const int> leaders, std::optional<Space> required);

/// Fits each word's arc or disc to the viewpoints as they now are.
void fit_regions(Solution& solution);

/// What a photographer should know of the shape that `read_layout` found.
std::vector<Doubt> describe_layout(const Solution& solution);

/// Where a camera stands on the viewing circle or sphere.
Viewpoint viewpoint_in(Space space, const CameraPose& pose);

/// Views in the order of a finished layout: by azimuth from the start of its arc, or along a short path. `viewpoints`
/// go by id.
std::vector<int> playing_order(const Solution& layout, std::span<const Viewpoint> viewpoints, std::vector<int> views);

double elevation_of(const CameraPose& pose);
bool lies_on_a_circle(const Reconstruction& scene, std::span<const int> views);
/// How most of the pictures are held, in whole quarter turns.
double usual_roll(const Reconstruction& scene, std::span<const int> views);

}  // namespace vantage
