#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vantage/config/config.h"
#include "vantage/core/stopwatch.h"
#include "vantage/model/object_model.h"
#include "vantage/verdict/judgement.h"

namespace vantage {

/// The views in order, with the visibility model fitted to them. All but `order` and `strays` goes by place.
struct Layout {
  std::vector<int> order;
  std::vector<int> strays;  ///< The views that are not in `order`.
  VisibilityModel visibility;
  std::vector<KeypointFeatures> features;
  std::vector<double> rolls;  ///< Radians.
  bool closed = true;
  bool may_be_sphere = false;  ///< Of a ring: a closer look could show that the views leave the circle.
  StepModel steps;
  Descriptors words;
  Judgement judgement;
};

/// Our method: tracked keypoints, the shortest tour, and geometry.
Layout lay_out_by_tracks(std::span<const Sketch> sketches, std::span<const std::string> names, const Config& config,
                         Stopwatch& stopwatch);

/// Our method on the sphere alone. Nothing if the views keep to one circle, unless the config asks for a sphere.
std::optional<Layout> lay_out_on_sphere(std::span<const Sketch> sketches, std::span<const std::string> names,
                                        const Config& config, Stopwatch& stopwatch);

/// The paper's method: k-means words, and local search on their sign matrix.
Layout lay_out_by_words(std::span<const Sketch> sketches, const Config& config, Stopwatch& stopwatch);

/// For fewer than three different pictures, which cannot be ordered.
Layout lay_out_unordered(std::span<const Sketch> sketches);

/// Per feature, the pictures that it was detected in.
Sightings sightings_of(std::span<const KeypointFeatures> pictures, int features);

}  // namespace vantage
