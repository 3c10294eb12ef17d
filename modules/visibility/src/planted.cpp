#include "vantage/visibility/planted.h"

#include <cmath>

#include "vantage/core/angles.h"

namespace vantage {

Viewpoint random_viewpoint(Space space, Random& random) {
  const double azimuth = random.uniform(0, kTurn);
  return viewpoint_at(azimuth, space == Space::kSphere ? std::asin(random.uniform(-1, 1)) : 0);
}

VisibilityModel plant_model(const PlantedOptions& options, Random& random) {
  VisibilityModel model;
  model.space = options.space;
  for (int i = 0; i < options.views; ++i) {
    model.viewpoints.push_back(random_viewpoint(options.space, random));
  }
  for (int j = 0; j < options.features; ++j) {
    model.features.push_back({random_viewpoint(options.space, random),
                              std::cos(to_radians(random.uniform(options.least_radius, options.most_radius)))});
  }
  return model;
}

SignMatrix add_noise(SignMatrix matrix, double probability, Random& random) {
  for (int i = 0; i < matrix.views(); ++i) {
    for (int j = 0; j < matrix.features(); ++j) {
      if (random.uniform() < probability) {
        matrix.set(i, j, !matrix.get(i, j));
      }
    }
  }
  return matrix;
}

}  // namespace vantage
