#include "whole_picture.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "correspondences.h"
#include "references.h"
#include "tuning.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// The colour of a keypoint, in a picture of its image's window.
cv::Vec3f colour_at(const cv::Mat& colours, const ImageFeatures& image, int keypoint) {
  const Point offset = image.keypoints[keypoint].at - image.window.centre;
  const Point size = image.window.size;
  const cv::Size2f own = colours.size();
  cv::Vec3f colour;
  cv::Mat sample(1, 1, CV_32FC3, colour.val);
  cv::getRectSubPix(colours, {1, 1},
                    {(offset.real() / size.real() + 0.5F) * own.width - 0.5F,
                     (offset.imag() / size.imag() + 0.5F) * own.height - 0.5F},
                    sample, CV_32F);
  return colour;
}

/// One point of the surface in both pictures.
struct ColourPair {
  Point at;
  cv::Vec3f own;
  cv::Vec3f expected;
};

/// The factor for each channel that the light explains: any exposure, and a slight cast.
cv::Vec3f light_between(std::span<const ColourPair> pairs) {
  cv::Vec3f ratios;
  for (int channel = 0; channel < 3; ++channel) {
    std::vector<float> values =
        each_of(pairs, [&](const ColourPair& pair) { return (pair.own[channel] + 1) / (pair.expected[channel] + 1); });
    ratios[channel] = median(values);
  }
  const float exposure = median(std::vector(ratios.val, ratios.val + 3));
  for (float& ratio : ratios.val) {
    ratio = std::clamp(ratio, exposure / kMostColourCast, exposure * kMostColourCast);
  }
  return ratios;
}

/// About the angle between two colours, which shading does not change. A channel that is burnt out may be brighter.
float hue_gap(const cv::Vec3f& own, cv::Vec3f expected) {
  for (float& level : expected.val) {
    level = std::min(level, 255.0F);
  }
  return static_cast<float>(cv::norm(own.cross(expected)) /
                            ((cv::norm(own) + kDarkColour) * (cv::norm(expected) + kDarkColour)));
}

/// The outline bounds the matched points that are at least half as far off as the score says.
CropDefect colour_defect(const ObjectModel& model, const QueryView& query, int view, std::span<const Match> matches,
                         float limit) {
  const ModelView& reference = model.views[view];
  cv::Mat colours;
  cv::resize(query.colours, colours, reference.colours.size(), 0, 0, cv::INTER_AREA);
  std::vector<ColourPair> pairs;
  for (const Match& match : matches) {
    const Point at = query.image->keypoints[match.a].at;
    pairs.push_back(
        {at, colour_at(colours, *query.image, match.a), colour_at(reference.colours, model.images[view], match.b)});
  }
  const cv::Vec3f light = light_between(pairs);
  std::vector<float> gaps =
      each_of(pairs, [&](const ColourPair& pair) { return hue_gap(pair.own, pair.expected.mul(light)) / limit; });
  CropDefect defect{DefectKind::kColour, quantile(gaps, 1 - kRecolouredShare), {}};
  std::vector<cv::Point2f> off;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (gaps[i] >= defect.score / 2) {
      off.emplace_back(pairs[i].at.real(), pairs[i].at.imag());
    }
  }
  cv::convexHull(std::vector(off), off);
  for (const cv::Point2f corner : off) {
    defect.outline.emplace_back(corner.x, corner.y);
  }
  return defect;
}

/// The least against any of these views; it scores 0 if none has colours and enough points in common.
CropDefect least_colour_defect(const ObjectModel& model, const QueryView& query, std::span<const int> views,
                               float limit) {
  std::optional<CropDefect> least;
  for (const int view : views) {
    const std::vector<Match> matches = same_points(model, query, view);
    if (std::ssize(matches) >= kLeastTriples && !model.views[view].colours.empty()) {
      CropDefect found = colour_defect(model, query, view, matches, limit);
      least = least && least->score < found.score ? std::move(least) : std::move(found);
    }
  }
  return least.value_or(CropDefect{DefectKind::kColour, 0, {}});
}

/// The other view with which the query view has the most words in common.
int most_alike_view(const ObjectModel& model, const QueryView& query) {
  std::vector<size_t> counts(model.size());
  for (int view = 0; view < model.size(); ++view) {
    const auto words = static_cast<int>(model.visibility.features.size());
    counts[view] =
        view == query.model_view ? 0 : shared_detections(query.features, model.words.detected[view], words).size();
  }
  return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
}

/// How many times more points the reference views share with each other than the query view does with either. That
/// means nothing if they are nearer to each other than to it.
float unshared_ratio(const ObjectModel& model, const QueryView& query, int first, int second) {
  const std::vector<Viewpoint>& viewpoints = model.visibility.viewpoints;
  if (viewpoints[first].dot(query.viewpoint) < viewpoints[first].dot(viewpoints[second])) {
    return 0;
  }
  const size_t expected = same_points(model, training_query(model, first), second).size();
  const size_t shared = std::max(same_points(model, query, first).size(), same_points(model, query, second).size());
  return static_cast<float>(expected) / static_cast<float>(shared + kChanceMatches);
}

}  // namespace

std::vector<CropDefect> score_whole_picture(const ModelTextures& textures, std::span<const int> references,
                                            const QueryView& query, const Texture& texture) {
  const ObjectModel& model = textures.model();
  // The paper's search may give reference views that are far off, so it gets the wider limits too.
  const bool still = model.words.vocabulary.words_are_points() && camera_stood_still(textures, references);
  const auto limit = [&](LimitByCamera limits) { return still ? limits.still : limits.moving; };
  const auto [middle, size] = query.image->window;
  const Point corner = size / 2.0F;
  const std::vector<Point> frame{middle - corner, middle + std::conj(corner), middle + corner,
                                 middle - std::conj(corner)};
  const int first = references[0];
  const int second = references[1];

  const float blur =
      std::min(textures[first].overall_sharpness(), textures[second].overall_sharpness()) - texture.overall_sharpness();
  CropDefect colour = least_colour_defect(model, query, references, limit(kColourLimit));
  // A wrong viewpoint gives wrong reference views, and with them false matches, whose colours differ.
  if (colour.score >= 1) {
    colour = least_colour_defect(model, query, std::array{first, second, most_alike_view(model, query)},
                                 limit(kColourLimit));
  }
  return {{DefectKind::kBlur, blur / limit(kBlurLimit), frame},
          std::move(colour),
          {DefectKind::kUnrecognised, unshared_ratio(model, query, first, second) / limit(kUnrecognisedLimit), frame}};
}

}  // namespace vantage
