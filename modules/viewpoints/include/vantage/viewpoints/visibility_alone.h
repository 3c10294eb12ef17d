#pragma once

#include "vantage/viewpoints/solution.h"
#include "vantage/visibility/fit_options.h"

namespace vantage {

/// The paper's section 6 from its words on: local search on their sign matrix, with no geometry. On the circle,
/// `refit_arcs` searches by moves that refit the arcs; otherwise `fit` names the search. Fills in all of the solution
/// but its words, and returns the model's error before the search and after each move.
std::vector<double> solve_by_visibility(Solution& solution, std::span<const ImageFeatures> images,
                                        std::span<const int> views, Space space, const FitOptions& fit,
                                        bool refit_arcs);

}  // namespace vantage
