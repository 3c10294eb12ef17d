#include "vantage/viewpoints/visibility_alone.h"

#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/viewpoints/layout.h"
#include "vantage/viewpoints/order.h"
#include "vantage/visibility/fit.h"
#include "vantage/visibility/order/arc_search.h"

namespace vantage {

std::vector<double> solve_by_visibility(Solution& solution, std::span<const ImageFeatures> images,
                                        std::span<const int> views, Space space, const FitOptions& fit,
                                        bool refit_arcs) {
  const int count = static_cast<int>(views.size());
  const SignMatrix matrix(count, sightings_of(pick(solution.words.detected, views), solution.words.vocabulary.size()));
  VisibilityModel& model = solution.visibility = {space, std::vector<Viewpoint>(images.size(), Viewpoint::UnitX()), {}};
  ArcSearch search;
  if (space == Space::kCircle && refit_arcs) {
    search = search_arcs(matrix, kMissPrice, fit.seed);
    solution.order = pick(views, search.order);
    for (int place = 0; place < count; ++place) {
      model.viewpoints[solution.order[place]] = viewpoint_at(kTurn * place / count);
    }
    fit_regions(solution);
    // A word that one view has and the next lacks fades somewhere between them. Arcs that end past the middle overlap,
    // and so make a cell for the pictures that lie between two training views.
    for (HalfSpace& arc : model.features) {
      if (std::abs(arc.threshold) < 1) {
        arc.threshold = std::cos(std::min(kPi, arc.radius() + kTurn / count / 6));
      }
    }
  } else {
    VisibilityModel fitted = fit_model(matrix, space, fit).model;
    for (int row = 0; row < count; ++row) {
      model.viewpoints[views[row]] = fitted.viewpoints[row];
    }
    model.features = std::move(fitted.features);
    solution.order = best_of(views, views.size(), [&](int view) { return -azimuth_of(model.viewpoints[view]); });
  }
  solution.scene = Reconstruction::blank(images);
  solution.rows.assign(images.size(), 0);
  for (const int view : views) {
    solution.scene.set_camera(view, aimed_camera(model.viewpoints[view], 0), {}, PoseEvidence::rough(0.5, kPi));
  }
  return search.errors;
}

}  // namespace vantage
