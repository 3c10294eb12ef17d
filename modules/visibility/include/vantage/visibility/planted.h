#pragma once

#include "vantage/core/random.h"
#include "vantage/visibility/model.h"

namespace vantage {

/// A random arrangement, as in section 5.2.
struct PlantedOptions {
  Space space = Space::kCircle;
  int views = 100;
  int features = 100;
  double least_radius = 30;  ///< Degrees from a feature's normal to the edge of its arc or disc.
  double most_radius = 90;
};

/// Uniform over the space.
Viewpoint random_viewpoint(Space space, Random& random);

/// Viewpoints, normals and radii are uniform and independent.
VisibilityModel plant_model(const PlantedOptions& options, Random& random);

/// Flips each entry with the given probability.
SignMatrix add_noise(SignMatrix matrix, double probability, Random& random);

}  // namespace vantage
