#include "vantage/viewpoints/layout.h"

#include <algorithm>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/visibility/fit.h"
#include "vantage/visibility/fit_features.h"
#include "vantage/visibility/order/arc_search.h"

namespace vantage {
namespace {

/// One word per three keypoints lasts for two to four views, as a point of the surface does.
int default_words(std::span<const ImageFeatures> images) {
  int keypoints = 0;
  for (const ImageFeatures& image : images) {
    keypoints += image.size();
  }
  return std::min<int>(keypoints / 3, kMaxKeypoints);
}

}  // namespace

double usual_roll(std::span<const LaidView> views) {
  return kPi / 2 * std::round(median(each_of(views, &LaidView::roll)) / (kPi / 2));
}

std::vector<Viewpoint> Layout::viewpoints() const { return each_of(views, &LaidView::viewpoint); }

void Layout::fit_regions() {
  std::vector<KeypointFeatures> by_place =
      each_of(views, [&](const LaidView& view) { return words.detected[view.image]; });
  regions = fit_features(space, viewpoints(), sightings_of(by_place, words.vocabulary.size()), kMissPrice);
}

Layout lay_out_by_words(std::span<const ImageFeatures> images, Space space, const LayoutOptions& options,
                        Stopwatch& stopwatch) {
  const int views = static_cast<int>(images.size());
  Layout layout;
  layout.space = space;
  layout.words = cluster_words(images, options.words > 0 ? options.words : default_words(images), options.fit.seed);
  stopwatch.lap("vocabulary");
  const SignMatrix matrix(views, sightings_of(layout.words.detected, layout.words.vocabulary.size()));
  if (space == Space::kCircle && options.refit_arcs) {
    const ArcSearch search = search_arcs(matrix, kMissPrice, options.fit.seed);
    for (int place = 0; place < views; ++place) {
      layout.views.push_back({search.order[place], viewpoint_at(kTurn * place / views), 0, kPi});
    }
    layout.search_errors = search.errors;
    layout.fit_regions();
    // A word that one view has and the next lacks fades somewhere between them. Arcs that end past the middle overlap,
    // and so make a cell for the pictures that lie between two training views.
    for (HalfSpace& arc : layout.regions) {
      if (std::abs(arc.threshold) < 1) {
        arc.threshold = std::cos(std::min(kPi, arc.radius() + kTurn / views / 6));
      }
    }
  } else {
    VisibilityModel fitted = fit_model(matrix, space, options.fit).model;
    for (int view = 0; view < views; ++view) {
      layout.views.push_back({view, fitted.viewpoints[view], 0, kPi});
    }
    std::ranges::stable_sort(layout.views, {}, [](const LaidView& view) { return azimuth_of(view.viewpoint); });
    layout.regions = std::move(fitted.features);
  }
  layout.standing = space == Space::kCircle ? Standing::kWholeRing : Standing::kSoundSphere;
  layout.judgement.confidences.assign(views, confidence_of(0));
  layout.judgement.add(Verdict::kAmbiguous,
                       {"unchecked", "The paper's method does not weigh its order against any other.", {}});
  stopwatch.lap("visibility");
  return layout;
}

Layout lay_out_unordered(std::span<const ImageFeatures> images) {
  Layout layout;
  for (int view = 0; view < std::ssize(images); ++view) {
    layout.views.push_back({view, viewpoint_at(0), 0, kPi});
    layout.words.detected.emplace_back(images[view].size(), -1);
  }
  layout.standing = Standing::kWholeRing;
  layout.judgement.confidences.resize(images.size());
  layout.judgement.add(
      Verdict::kFailed,
      {"no_turn", "The images are copies of one or two photographs. Turn the object between shots.", {}});
  return layout;
}

}  // namespace vantage
