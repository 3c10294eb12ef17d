#include "vantage/viewpoints/placement.h"

#include <fmt/core.h>

#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"
#include "vantage/viewpoints/sphere/locator.h"
#include "vantage/viewpoints/sphere/path.h"
#include "vantage/visibility/place_views.h"

namespace vantage {
namespace {

/// Matches with this many of the nearest views hand their words on to a new picture.
constexpr size_t kViewsForWords = 4;
/// A placement with less confidence than this is named in the verdict.
constexpr double kDoubtfulPlacement = 0.7;
/// A new picture detects well under half of what is visible, so a miss costs it only this share of a false detection.
constexpr double kPlacingMissPrice = 0.1;
/// What it costs if a cell explains none of a picture's words, in the units of a step's width.
constexpr double kCellWeight = 2;
/// With fewer words than this a picture has no cell.
constexpr int kLeastWords = 3;
/// The share of its link by which a picture's place along it may be off.
constexpr double kShareUncertainty = 0.2;
constexpr double kPastTheEndConfidence = 0.3;

/// A keypoint detects the word of its match in the nearest view that has one. The rest are tested for every word.
KeypointFeatures detect_words(const KnownViews& known, const ImageFeatures& picture,
                              std::span<const Comparison> comparisons) {
  KeypointFeatures features(picture.size(), -1);
  std::vector<char> detected(known.vocabulary.size());
  for (const Comparison& comparison : comparisons.first(std::min(comparisons.size(), kViewsForWords))) {
    for (const Match& match : fit_epipolar(known.images[comparison.view], picture, comparison.matches).inliers) {
      const int word = known.views[comparison.view].features[match.a];
      if (word >= 0 && detected[word] == 0 && features[match.b] < 0) {
        features[match.b] = word;
        detected[word] = 1;
      }
    }
  }
  return known.vocabulary.detect(picture, std::move(features));
}

/// The paper's way: the middle of the cell that best explains the words, with no geometry.
ViewPlacement place_by_cell(const KnownViews& known, const ImageFeatures& picture) {
  KeypointFeatures features = known.vocabulary.detect(picture);
  const SignMatrix row(1, sightings_of({&features, 1}, known.vocabulary.size()));
  const Placement best = place_views(known.visibility.space, known.visibility.features, row, kPlacingMissPrice).front();
  return {best.viewpoint, std::move(features), confidence_of(0), 0, kPi};
}

std::optional<ViewPlacement> place_on_sphere(const KnownViews& known, const Locator& locator,
                                             const ImageFeatures& picture) {
  const Location location = locator.locate(picture);
  if (!location.support.is_tied()) {
    return {};
  }
  const ViewPlacement& neighbour = known.views[location.support.neighbour];
  return ViewPlacement{viewpoint_of(location.rotation),
                       detect_words(known, picture, location.neighbours),
                       std::min(location.support.confidence(), neighbour.confidence),
                       roll_of(location.rotation),
                       neighbour.uncertainty,
                       neighbour.row};
}

/// For the cell between each view and the next, how badly it explains a picture's words: the share of them that cannot
/// be visible there, plus the price of those that are visible and were missed.
std::vector<double> cell_costs(const SignMatrix& visible, const KeypointFeatures& words) {
  const SignMatrix row(1, sightings_of({&words, 1}, visible.features()));
  std::vector<double> costs(visible.views());
  for (int view = 0; view < visible.views(); ++view) {
    for (size_t k = 0; k < row.row(0).size(); ++k) {
      const std::uint64_t shown = visible.row(view)[k] | visible.row((view + 1) % visible.views())[k];
      costs[view] += std::popcount(row.row(0)[k] & ~shown) + kPlacingMissPrice * std::popcount(shown & ~row.row(0)[k]);
    }
    costs[view] *= kCellWeight / row.seen();
  }
  return costs;
}

/// The cells say between which two views a picture lies, with the steps to them as priors; the matches say how far
/// along. Nothing if the picture shows something else or, under `only_if_sure`, might.
std::optional<ViewPlacement> place_on_ring(const KnownViews& known, const SignMatrix& visible, const Inserter& inserter,
                                           const ImageFeatures& picture, bool only_if_sure) {
  const std::vector<Comparison> comparisons = inserter.compare(picture);
  if (only_if_sure ? !comparisons.front().is_beyond_chance() : !inserter.is_related(comparisons.front())) {
    return {};
  }
  KeypointFeatures words = detect_words(known, picture, comparisons);
  if (std::ranges::count_if(words, [](int word) { return word >= 0; }) < kLeastWords) {
    return {};
  }
  const Insertion insertion = inserter.insert(comparisons, cell_costs(visible, words));
  const ViewPlacement& before = known.views[insertion.after];
  const ViewPlacement& after = known.views[(insertion.after + 1) % known.views.size()];
  const double from = azimuth_of(before.viewpoint);
  const double step = wrap_positive(azimuth_of(after.viewpoint) - from);
  const double beyond = std::max({0.0, -insertion.share, insertion.share - 1});
  const double confidence = std::min({confidence_of(insertion.margin), before.confidence, after.confidence});
  const double uncertainty = std::max(before.uncertainty, after.uncertainty) + (kShareUncertainty + beyond) * step;
  return ViewPlacement{viewpoint_at(from + insertion.share * step), std::move(words),
                       insertion.past_the_end ? std::min(confidence, kPastTheEndConfidence) : confidence, 0,
                       insertion.past_the_end ? kPi / 2 : uncertainty};
}

}  // namespace

std::vector<std::optional<ViewPlacement>> place_pictures(const KnownViews& known,
                                                         std::span<const ImageFeatures* const> pictures) {
  const int count = static_cast<int>(pictures.size());
  if (!known.vocabulary.words_are_points()) {
    return parallel_map(count, [&](int i) { return std::optional(place_by_cell(known, *pictures[i])); });
  }
  if (known.visibility.space == Space::kSphere) {
    std::vector<Rotation> rotations;
    for (const ViewPlacement& view : known.views) {
      rotations.push_back(rotation_at(view.viewpoint, view.roll));
    }
    const Locator locator(known.images, std::move(rotations), known.steps.chance);
    return parallel_map(count, [&](int i) { return place_on_sphere(known, locator, *pictures[i]); });
  }
  const SignMatrix visible = predict(known.visibility);
  const int partners = partners_to_match(known.images, {});
  const Inserter inserter(known.images, known.steps, known.closed, partners);
  auto found = parallel_map(count, [&](int i) { return place_on_ring(known, visible, inserter, *pictures[i], false); });
  // The camera of a turntable's model may have been moved since.
  if (known.steps.camera_motion.fixed && !std::ranges::all_of(found, [](const auto& one) { return one.has_value(); })) {
    const Inserter moved(known.images, {.camera_motion = {}, .chance = known.steps.chance}, known.closed, partners);
    parallel_for(count, [&](int i) {
      found[i] = found[i] ? found[i] : place_on_ring(known, visible, moved, *pictures[i], true);
    });
  }
  return found;
}

std::vector<int> playing_order(const VisibilityModel& model, bool closed, std::span<const Viewpoint> viewpoints) {
  std::vector<int> order = all_indices(static_cast<int>(viewpoints.size()));
  if (model.space == Space::kSphere) {
    return shortest_path(viewpoints, order);
  }
  const double start = closed ? 0 : azimuth_of(model.viewpoints.back()) / 2 + kPi;
  std::ranges::stable_sort(order, {}, [&](int i) { return wrap_positive(azimuth_of(viewpoints[i]) - start); });
  return order;
}

Judgement judge_placements(bool reliable_model, std::span<const double> confidences,
                           std::span<const std::string> names) {
  Judgement judgement;
  if (confidences.empty()) {
    judgement.add(Verdict::kFailed, {"unrelated", "None of the images shows the model's object.", {}});
    return judgement;
  }
  if (!reliable_model) {
    judgement.add(Verdict::kAmbiguous, {"doubtful_model", "The model's own order was not reliable.", {}});
  }
  std::vector<int> doubtful = all_indices(static_cast<int>(confidences.size()));
  std::erase_if(doubtful, [&](int rank) { return confidences[rank] >= kDoubtfulPlacement; });
  if (!doubtful.empty()) {
    judgement.add(Verdict::kAmbiguous, {"look_alike",
                                        fmt::format("{} of the images, such as {}, fit another place almost as well.",
                                                    doubtful.size(), names[doubtful.front()]),
                                        doubtful});
  }
  judgement.affirm("Each placed image fits one place much better than any other.");
  return judgement;
}

}  // namespace vantage
