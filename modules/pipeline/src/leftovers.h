#pragma once

#include "solve.h"
#include "vantage/viewpoints/order.h"

namespace vantage {

/// A smaller group that is set aside is taken for strays.
inline constexpr size_t kLeastGroup = 5;

/// Places repeats, views between the key views and those without a camera, as new pictures are placed.
void place_leftovers(SolvedCapture& solved, const ImageSet& set, std::span<const ViewGroup> set_aside,
                     std::optional<Space> space);

/// Adds the groups that the views which are still unplaced form among themselves.
void group_leftovers(const Reconstruction& scene, const ViewGraph& graph, std::vector<ViewGroup>& set_aside);

/// Gives each image that is still unplaced its status, and adds the doubts that whole groups of them raise.
void set_aside_leftovers(SolvedCapture& solved, ImageSet& set, std::span<const ViewGroup> set_aside);

}  // namespace vantage
