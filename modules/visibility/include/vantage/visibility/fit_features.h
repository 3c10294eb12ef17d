#pragma once

#include <span>
#include <vector>

#include "vantage/visibility/model.h"

namespace vantage {

/// Step 1 of section 5.1: with the viewpoints fixed, each feature's half-space of least cost. A sighting outside it
/// costs 1 and a view inside it without a sighting costs `miss_price` (> 0); 1 gives the paper's Hamming distance.
///
/// On the circle the arc is the best there is, in O(k + views / 64) for k sightings; it never parts viewpoints at one
/// angle and ends midway between two. On the sphere the disc is a local optimum. A feature best left unexplained is
/// visible nowhere, and one best seen by every view is visible everywhere.
std::vector<HalfSpace> fit_features(Space space, std::span<const Viewpoint> viewpoints, const Sightings& sightings,
                                    double miss_price = 1);

}  // namespace vantage
