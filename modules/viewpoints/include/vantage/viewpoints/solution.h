#pragma once

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/vocabulary.h"
#include "vantage/viewpoints/step_model.h"
#include "vantage/visibility/model.h"

namespace vantage {

/// What is known of an object's photographs. All that goes by view goes by the image's id.
struct Solution {
  /// A feature is a word, a column of the matrix and, if measured cameras agree on it, a point of the scene.
  Words words;
  Reconstruction scene;  ///< A view is placed if it has a pose.
  StepModel steps;       ///< Says where a new picture lies between two views of a ring.

  // These are read off the cameras.
  VisibilityModel visibility;
  std::vector<int> order;  ///< The placed views by rank.
  std::vector<int> rows;   ///< Per view, which of several level rings it is in, from the lowest.
  bool closed = true;
  double held_roll = 0;  ///< Radians clockwise by which most pictures of a ring are turned.
};

/// The same solution with `views[i]`, which must be placed, as the view of id and rank i.
Solution select_views(const Solution& solution, const std::vector<int>& views);

}  // namespace vantage
