#include "local_defects.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "correspondences.h"
#include "far_patch.h"
#include "references.h"
#include "sweep.h"
#include "tuning.h"

namespace vantage {
namespace {

/// Averages over three windows each way. A defect is a blot, whereas an outline that the geometry misses is a thin
/// line, so half of the weight goes to the weakest row or column.
cv::Mat1f pooled(const cv::Mat1f& windows) {
  cv::Mat1f padded;
  // Repeating the border instead would make a blot of a line along it.
  cv::copyMakeBorder(windows, padded, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
  cv::Mat1f blots(windows.size());
  for (int y = 0; y < windows.rows; ++y) {
    const std::array rows{padded[y], padded[y + 1], padded[y + 2]};
    for (int x = 0; x < windows.cols; ++x) {
      const auto across = [&](int row) { return rows[row][x] + rows[row][x + 1] + rows[row][x + 2]; };
      const auto down = [&](int column) { return rows[0][x + column] + rows[1][x + column] + rows[2][x + column]; };
      const float weakest = std::min(std::min(across(0), across(2)), std::min(down(0), down(2)));
      blots(y, x) = (across(0) + across(1) + across(2) + 3 * weakest) / 18;
    }
  }
  return blots;
}

/// For each window, 1 on the object and less off it. A background that stood still is compared as well as the object.
cv::Mat1f object_weights(cv::Size windows, const SweepGeometry& geometry) {
  cv::Mat1f weights(windows, 1);
  if (geometry.still_background) {
    return weights;
  }
  // The object is the morphological closing of the points, within their convex hull.
  const cv::Point margin(kLargestHole, kLargestHole);
  cv::Mat1b closing = cv::Mat1b::zeros(windows + cv::Size(2 * margin));
  std::vector<cv::Point> cells;
  for (const Point pixel : geometry.object_points) {
    const Point cell = (pixel - window_middle(0, 0)) / static_cast<float>(kCellSide);
    cv::circle(closing, cells.emplace_back(cvRound(cell.real()), cvRound(cell.imag())) + margin, kLargestHole + 1, 1,
               cv::FILLED);
  }
  cv::erode(closing, closing, cv::getStructuringElement(cv::MORPH_ELLIPSE, 2 * margin + cv::Point(1, 1)));
  cv::convexHull(std::vector(cells), cells);
  cv::Mat1b hull = cv::Mat1b::zeros(windows);
  cv::fillConvexPoly(hull, cells, 1);
  weights.setTo(kWeightOffTheObject, (hull & closing(cv::Rect(margin, windows))) == 0);
  return weights;
}

std::vector<int> features_near(const ImageFeatures& image, const KeypointFeatures& features, const Texture& texture,
                               Point pixel, float reach) {
  std::vector<int> near;
  for (size_t keypoint = 0; keypoint < features.size(); ++keypoint) {
    if (features[keypoint] >= 0 && std::norm(texture.pixel_of(image.keypoints[keypoint].at) - pixel) < reach * reach) {
      near.push_back(features[keypoint]);
    }
  }
  return near;
}

/// Scores the blots in which a query view shows something that its reference views do not.
class AnomalyScorer {
 public:
  AnomalyScorer(const ModelTextures& textures, const QueryView& query, const Texture& texture,
                const SweepGeometry& geometry)
      : textures_(textures), query_(query), texture_(texture), geometry_(geometry) {}

  [[nodiscard]] float score(const Blot& blot) const {
    const Point middle = texture_.pixel_of(blot.top);
    const float novelty = ramp(difference_from_references(middle), kFamiliar, kNovel);
    float score = geometry_.trust * novelty * blot.height / kForeignLimit * weight_by_features(middle);
    if (novelty < kWorthASearch) {
      return score;
    }
    const FarPatch source = find_far_patch(textures_, far_views(textures_.model(), query_.viewpoint), texture_, middle);
    if (source.view >= 0) {
      // A patch that a far view shows much better than the reference views do is a copy.
      const float lead = std::max(0.0F, difference_from_references(source.middle) - source.difference - kChanceLead);
      // Before a moving camera the same label on another side is soon seen as this one is.
      const bool confirmed = lead > 0 && textures_.model().steps.camera_motion.fixed && has_copied_keypoint(source);
      score =
          std::hypot(score, std::sqrt(geometry_.trust) * (confirmed ? kScorePerConfirmedLead : kScorePerLead) * lead);
    }
    return score;
  }

 private:
  [[nodiscard]] float difference_from_references(Point middle) const {
    const Patch patch(texture_, middle);
    const auto& [first, second] = geometry_.references;
    return std::min(patch.difference_near(*first.texture, first.plane, kNearbyReach),
                    patch.difference_near(*second.texture, second.plane, kNearbyReach));
  }

  /// More if the query view lacks features that both reference views have there, and less if it has its own.
  [[nodiscard]] float weight_by_features(Point middle) const {
    const ObjectModel& model = textures_.model();
    // Tracks are loose enough to run on through a defect, so a feature is kept only if it still looks the same.
    std::vector<int> kept_features;
    float lost = HUGE_VALF;
    for (const ReferenceView& reference : geometry_.references) {
      const ImageFeatures& image = model.images[reference.view];
      const KeypointFeatures& features = model.words.detected[reference.view];
      std::vector<int> alike;
      for (const Match& match :
           shared_detections(query_.features, features, static_cast<int>(model.visibility.features.size()))) {
        if (descriptor_distance(query_.image->descriptors[match.a], image.descriptors[match.b]) < kSameLook) {
          alike.push_back(features[match.b]);
        }
      }
      const std::vector<int> seen =
          features_near(image, features, *reference.texture, mapped(reference.plane, middle), kLostWithin);
      const auto is_lost = [&](int feature) { return std::ranges::count(query_.features, feature) == 0; };
      lost = std::min<float>(lost, std::ranges::count_if(seen, is_lost));
      kept_features.insert(kept_features.end(), alike.begin(), alike.end());
    }
    const auto kept = static_cast<float>(std::ranges::count_if(
        features_near(*query_.image, query_.features, texture_, middle, kKeptWithin), [&](int feature) {
          // On the sphere a feature may be tracked through other neighbours than these two.
          return std::ranges::count(kept_features, feature) > 0 ||
                 (model.visibility.space == Space::kSphere &&
                  model.visibility.features[feature].contains(query_.viewpoint));
        }));
    // Between the views of a sphere, sound places lose features too.
    const float if_lost = model.visibility.space == Space::kSphere ? 1 : kWeightIfLost;
    return std::lerp(kWeightIfNoneLost, if_lost, ramp(lost, 0, kEnoughLost)) / (1 + kDoubtPerKept * kept);
  }

  /// Whether a keypoint that detects no feature here matches the far view's at the same place in the patch.
  [[nodiscard]] bool has_copied_keypoint(const FarPatch& source) const {
    const ImageFeatures& far = textures_.model().images[source.view];
    for (int own = 0; own < query_.image->size(); ++own) {
      const Point pixel = texture_.pixel_of(query_.image->keypoints[own].at);
      const bool suspect = query_.features[own] < 0 && std::abs(pixel - source.middle) < kCopiedWithin;
      for (int other = 0; suspect && other < far.size(); ++other) {
        if (std::abs(textures_[source.view].pixel_of(far.keypoints[other].at) - pixel - source.shift) < 2 &&
            descriptor_distance(query_.image->descriptors[own], far.descriptors[other]) < kMatchLimit) {
          return true;
        }
      }
    }
    return false;
  }

  const ModelTextures& textures_;
  const QueryView& query_;
  const Texture& texture_;
  const SweepGeometry& geometry_;
};

}  // namespace

LocalScores score_places(const ModelTextures& textures, std::span<const int> references, const QueryView& query,
                         const Texture& texture) {
  LocalScores scores;
  const std::optional<SweepGeometry> geometry = fit_sweep_geometry(textures, references, query, texture);
  if (!geometry || std::min(texture.detail().rows, texture.detail().cols) < 4 * kCellSide) {
    return scores;
  }
  const Departures departures = sweep_depths(texture, *geometry);
  const cv::Mat1f weights = object_weights(departures.dull.size(), *geometry);
  const auto map_of = [&](const cv::Mat& values) {
    return FaultMap{values, texture.point_of(window_middle(0, 0)), kCellSide / texture.unit()};
  };
  const cv::Mat dull = pooled(departures.dull) - std::clamp(geometry->softness, 0.0F, kUsualSoftness);
  scores.smudged = map_of(dull.mul(weights, std::sqrt(geometry->trust) / kDullLimit));
  scores.foreign = map_of(cv::Mat1f::zeros(weights.size()));
  FaultMap suspects = map_of(pooled(departures.foreign).mul(weights));
  const AnomalyScorer scorer(textures, query, texture, *geometry);
  for (int suspect = 0; suspect < kMostSuspects && suspects.peak() >= kSuspicious; ++suspect) {
    const Blot blot = take_blot(suspects, kBlotRim);
    scores.foreign.values += blot.shares.values * scorer.score(blot);
  }
  return scores;
}

}  // namespace vantage
