#pragma once

#include <span>
#include <string>
#include <vector>

#include "vantage/cameras/turntable.h"
#include "vantage/core/stopwatch.h"
#include "vantage/features/vocabulary.h"
#include "vantage/viewpoints/candidates.h"
#include "vantage/viewpoints/ring/ring.h"
#include "vantage/visibility/fit_options.h"

namespace vantage {

struct LayoutOptions {
  OrderOptions order;
  FitOptions fit;          ///< Its seed starts every random choice.
  int words = 0;           ///< For k-means; 0 lets the number of keypoints decide.
  bool refit_arcs = true;  ///< For k-means words on the circle; if false, the search that `fit` names is used.
  int max_features = 0;
  bool measure_angles = true;
  bool recognise_sphere = true;  ///< Whether a ring is probed for views off its circle, and a flat sphere given up.
};

/// One view in its place.
struct LaidView {
  int image = 0;
  Viewpoint viewpoint = Viewpoint::UnitX();
  double roll = 0;         ///< Radians clockwise.
  double uncertainty = 0;  ///< Radians; nine views in ten lie this close to the truth.
  int row = 0;             ///< Which of several level rings, from the lowest.
};

/// How most of the pictures are held, in whole quarter turns.
double usual_roll(std::span<const LaidView> views);

/// The views in order, with the visibility model fitted to them.
struct Layout {
  Space space = Space::kCircle;
  bool closed = true;
  std::vector<LaidView> views;    ///< By place. An image that is not among them shows something else.
  std::vector<int> other_object;  ///< Those of such images that make a capture of their own, rising.
  Words words;
  std::vector<HalfSpace> regions;     ///< Per word, where it is visible from.
  std::vector<double> search_errors;  ///< The model's misfit to the matrix at the start and after each round.
  StepModel steps;
  Judgement judgement;
  Standing standing = Standing::kFlatSphere;
  bool off_circle = false;
  std::optional<Turntable> turntable;  ///< If it is a ring that was measured before a camera that stood still.

  [[nodiscard]] std::vector<Viewpoint> viewpoints() const;
  /// Fits each word's arc or disc to the viewpoints as they now are.
  void fit_regions();
};

// In each of these, `names` go by image and serve only the verdict's sentences.

/// Our method for views on one circle.
Layout lay_out_on_circle(std::span<const ImageFeatures> images, std::span<const std::string> names,
                         const LayoutOptions& options, Stopwatch& stopwatch);

/// Our method for views all over the sphere.
Layout lay_out_on_sphere(std::span<const ImageFeatures> images, std::span<const std::string> names,
                         const LayoutOptions& options, Stopwatch& stopwatch);

/// The paper's method: k-means words, and local search on their sign matrix alone.
Layout lay_out_by_words(std::span<const ImageFeatures> images, Space space, const LayoutOptions& options,
                        Stopwatch& stopwatch);

/// For fewer than three different pictures, which cannot be ordered.
Layout lay_out_unordered(std::span<const ImageFeatures> images);

}  // namespace vantage
