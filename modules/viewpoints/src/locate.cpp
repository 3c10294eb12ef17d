#include "vantage/viewpoints/locate.h"

#include <bit>

#include "insertion.h"
#include "vantage/cameras/frame.h"
#include "vantage/cameras/rotation_graph.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"
#include "vantage/viewpoints/verdict.h"
#include "vantage/visibility/place_views.h"

namespace vantage {
namespace {

/// A picture is matched with this many views of a similar signature. This many of the best hand on their words.
constexpr int kLocatingCandidates = 12;
constexpr size_t kLocatingViews = 4;
/// A new picture detects well under half of what is visible, so a miss costs it only this share of a false detection.
constexpr double kPlacingMissPrice = 0.1;

class Locator {
 public:
  Locator(const Solution& known, std::span<const ImageFeatures> images)
      : known_(known), images_(images), signatures_(images, known.order) {
    const Reconstruction& scene = known.scene;
    if (!scene.from_turntable && !scene.points.empty()) {
      point_of_ = points_by_keypoint(scene, images);
    } else if (known.visibility.space == Space::kCircle && known.words.vocabulary.words_are_points()) {
      visible_ = predict(pick(known.visibility.viewpoints, known.order), known.visibility.features);
      inserter_.emplace(images, known.order, known.steps, known.closed);
    }
  }

  [[nodiscard]] std::optional<Location> locate(const ImageFeatures& picture) const {
    if (!known_.words.vocabulary.words_are_points()) {
      return by_cell(picture);
    }
    if (!inserter_) {
      return by_geometry(picture);
    }
    std::optional<Location> found = on_ring(picture);
    // The camera of a turntable's model may have been moved since.
    return found || !known_.steps.camera_motion.fixed ? found : by_geometry(picture);
  }

 private:
  /// A keypoint detects the word of its match in the nearest view that has one. The rest are tested for every word.
  [[nodiscard]] KeypointFeatures detect_words(const ImageFeatures& picture,
                                              std::span<const PartnerMatches> partners) const {
    KeypointFeatures words(picture.size(), -1);
    std::vector<bool> detected(known_.words.vocabulary.size());
    for (const auto& [view, matches] : partners) {
      for (const Match& match : matches) {
        if (const int word = known_.words.detected[view][match.a]; word >= 0 && !detected[word] && words[match.b] < 0) {
          words[match.b] = word;
          detected[word] = true;
        }
      }
    }
    return known_.words.vocabulary.detect(picture, std::move(words));
  }

  /// The paper's way: the middle of the cell that best explains the words, with no geometry.
  [[nodiscard]] Location by_cell(const ImageFeatures& picture) const {
    KeypointFeatures words = known_.words.vocabulary.detect(picture);
    const SignMatrix row(1, sightings_of({&words, 1}, known_.words.vocabulary.size()));
    const Placement best =
        place_views(known_.visibility.space, known_.visibility.features, row, kPlacingMissPrice).front();
    return {aimed_camera(best.viewpoint, 0),
            {},
            PoseEvidence::rough(confidence_of(0), kPi),
            std::move(words),
            known_.order.front()};
  }

  /// For the cell between each view and the next, how badly it explains a picture's words: the share of them that
  /// cannot be visible there, plus the price of those that are visible and were missed.
  [[nodiscard]] double cell_cost(int place, Bits words) const {
    double cost = 0;
    for (size_t k = 0; k < words.size(); ++k) {
      const std::uint64_t shown = visible_.row(place)[k] | visible_.row((place + 1) % visible_.views())[k];
      cost += std::popcount(words[k] & ~shown) + kPlacingMissPrice * std::popcount(shown & ~words[k]);
    }
    return cost / count_bits(words);
  }

  /// The cells say between which two views a picture lies, with the steps to them as priors; the matches say how far
  /// along.
  [[nodiscard]] std::optional<Location> on_ring(const ImageFeatures& picture) const {
    const int partners = partners_to_match(images_, even_sample(known_.order, kLocatingCandidates), {});
    const std::vector<Comparison> comparisons =
        inserter_->compare(picture, signatures_.nearest(picture, known_.order, partners));
    if (!inserter_->is_related(comparisons.front())) {
      return {};
    }
    std::vector<PartnerMatches> nearest;
    for (const Comparison& comparison : std::span(comparisons).first(std::min(comparisons.size(), kLocatingViews))) {
      const int view = known_.order[comparison.place];
      nearest.push_back({view, fit_epipolar(images_[view], picture, comparison.matches).inliers});
    }
    KeypointFeatures words = detect_words(picture, nearest);
    std::vector<std::uint64_t> row(words_for(visible_.features()));
    for (const int word : those_of(words, [](int one) { return one >= 0; })) {
      set_bit(row, word);
    }
    if (count_bits(row) < 3) {
      return {};
    }
    const Insertion insertion =
        inserter_->insert(picture, comparisons, [&](int place) { return cell_cost(place, row); });
    const int before = known_.order[insertion.after];
    const int after = known_.order[(insertion.after + 1) % known_.order.size()];
    const Reconstruction& scene = known_.scene;
    const double step = wrap_positive(azimuth_of(known_.visibility.viewpoints[after]) -
                                      azimuth_of(known_.visibility.viewpoints[before]));
    // The place along the link may be a fifth of it off, and more beyond its ends.
    const double slack = (0.2 + std::max({0.0, -insertion.share, insertion.share - 1})) * step;
    PoseEvidence evidence{
        scene.evidence[before].fitted && std::abs(picture.window.size - images_[before].window.size) < picture.pixel,
        std::min({insertion.past_the_end ? 0.3 : confidence_of(insertion.margin), scene.evidence[before].confidence,
                  scene.evidence[after].confidence})};
    const double uncertainty =
        std::max(scene.evidence[before].uncertainty(), scene.evidence[after].uncertainty()) + slack;
    evidence.covariance(2, 2) = std::pow((insertion.past_the_end ? kPi / 2 : uncertainty) / kNineInTen, 2);
    CameraPose pose = carried_round(scene.pose(before), insertion.share * step);
    if (!known_.steps.camera_motion.fixed) {
      const auto& [view, matches] = nearest.front();
      const double roll =
          roll_of(scene.pose(view)) + std::arg(fit_alignment(images_[view], picture, matches).spin) - roll_of(pose);
      pose = rolled(pose, evidence.fitted ? kPi * std::round(roll / kPi) : roll);
    }
    return Location{pose, scene.lens(before), evidence, std::move(words), before};
  }

  /// By the scene's points if it shows enough of them, or else by its rotation against its neighbours.
  [[nodiscard]] std::optional<Location> by_geometry(const ImageFeatures& picture) const {
    std::vector<PartnerMatches> partners =
        each_of(signatures_.nearest(picture, known_.order, kLocatingCandidates), [&](int view) {
          return PartnerMatches{view,
                                match_views(images_[view], picture, point_of_.empty() ? CameraMotion() : kFreeCamera)};
        });
    std::ranges::stable_sort(partners, std::greater(),
                             [](const PartnerMatches& partner) { return partner.matches.size(); });
    const auto nearest = std::span(partners).first(std::min(partners.size(), kLocatingViews));
    const int neighbour = nearest.front().view;
    const Reconstruction& scene = known_.scene;
    if (inserter_ && similarity(images_[neighbour], picture, nearest.front().matches) < kSureSimilarity) {
      return {};
    }
    if (!point_of_.empty()) {
      const double stated = picture.stated_focal;
      const auto same = std::ranges::find(scene.lenses, stated, &Lens::stated_focal);
      const Lens lens = stated == 0                  ? scene.lens(neighbour)
                        : same != scene.lenses.end() ? *same
                                                     : Lens{stated, 0, stated};
      std::vector<PointMatch> points = point_matches(scene, point_of_, nearest, picture, 0);
      if (const std::optional<Resection> found = resect(points, lens, true)) {
        const Reconstruction alone{{found->lens}, {0}, {found->pose}, {}};
        std::erase_if(points,
                      [&](const PointMatch& match) { return fitness(alone.misfit(match.position, match.seen)) == 0; });
        // The neighbour's error and the picture's own add up.
        const PoseEvidence& beside = scene.evidence[neighbour];
        return Location{found->pose,
                        found->lens,
                        {true, beside.confidence, 2 * beside.covariance},
                        detect_words(picture, nearest),
                        neighbour,
                        std::move(points)};
      }
    }
    std::vector<RelativeRotation> edges;
    for (const auto& [view, matches] : partners) {
      if (std::optional<RelativeRotation> edge =
              measure_relative_rotation(images_[view], picture, matches, known_.steps.chance)) {
        edge->a = view;
        edges.push_back(*edge);
      }
    }
    const auto found = locate_by_rotations(scene, std::move(edges));
    if (!found) {
      return {};
    }
    return Location{found->first, scene.lens(neighbour), found->second, detect_words(picture, nearest), neighbour};
  }

  const Solution& known_;
  std::span<const ImageFeatures> images_;
  Signatures signatures_;
  std::vector<std::vector<int>> point_of_;  ///< If the cameras were measured.
  std::optional<Inserter> inserter_;        ///< If they are a ring's.
  SignMatrix visible_;                      ///< Then what each view sees, by rank.
};

}  // namespace

std::vector<std::optional<Location>> locate_pictures(const Solution& known, std::span<const ImageFeatures> images,
                                                     std::span<const ImageFeatures* const> pictures) {
  if (pictures.empty()) {
    return {};
  }
  const Locator locator(known, images);
  Progress progress("Placing images", std::ssize(pictures));
  return parallel_map(static_cast<int>(pictures.size()), [&](int i) {
    progress.advance();
    return locator.locate(*pictures[i]);
  });
}

void add_view(Solution& solution, int view, Location location) {
  solution.scene.set_camera(view, location.pose, location.lens, location.evidence);
  solution.words.detected[view] = std::move(location.words);
  for (PointMatch& match : location.points) {
    std::vector<Measurement>& track = solution.scene.points[match.point].measurements;
    match.seen.view = view;
    if (const auto at = std::ranges::lower_bound(track, view, {}, &Measurement::view);
        at == track.end() || at->view != view) {
      track.insert(at, match.seen);
    }
  }
}

}  // namespace vantage
