#include "references.h"

#include <opencv2/imgproc.hpp>

#include "correspondences.h"
#include "tuning.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// One point of the surface: (x, y, 1) in the query view, and (x, y) in each reference view.
struct Triple {
  cv::Vec3d own;
  cv::Vec4d seen;
  double weight = 1;

  [[nodiscard]] Point pixel() const { return Point(own[0], own[1]); }
  [[nodiscard]] Point seen_by(int side) const { return Point(seen[2 * side], seen[2 * side + 1]); }
};

/// The affine geometry of three views: a triple's `seen` is `plane` * `own`, plus some depth along `parallax`.
struct TripleFit {
  cv::Matx43d plane;
  cv::Vec4d parallax;
  std::vector<double> depths;  ///< Without their signs.
  double misfit = 0;
};

std::vector<Triple> find_triples(const ModelTextures& textures, std::span<const int> views, const QueryView& query,
                                 const Texture& texture, bool afresh) {
  const ObjectModel& model = textures.model();
  const auto matches_with = [&](int view) {
    return afresh ? match_views(*query.image, model.images[view], {}) : same_points(model, query, view);
  };
  const auto pixel_in = [&](int view, int keypoint) {
    return textures[view].pixel_of(model.images[view].keypoints[keypoint].at);
  };
  std::vector<int> in_first(query.image->size(), -1);
  for (const Match& match : matches_with(views[0])) {
    in_first[match.a] = match.b;
  }
  std::vector<Triple> triples;
  for (const Match& match : matches_with(views[1])) {
    if (in_first[match.a] >= 0) {
      const Point own = texture.pixel_of(query.image->keypoints[match.a].at);
      const Point first = pixel_in(views[0], in_first[match.a]);
      const Point second = pixel_in(views[1], match.b);
      triples.push_back({{own.real(), own.imag(), 1}, {first.real(), first.imag(), second.real(), second.imag()}});
    }
  }
  return triples;
}

/// One round of reweighted least squares.
TripleFit refit_triples(std::vector<Triple>& triples) {
  cv::Matx33d spread;
  cv::Matx43d cross;
  for (const Triple& triple : triples) {
    spread += triple.weight * triple.own * triple.own.t();
    cross += triple.weight * triple.seen * triple.own.t();
  }
  TripleFit fit;
  fit.plane = cross * spread.inv();
  cv::Matx44d scatter;
  for (const Triple& triple : triples) {
    const cv::Vec4d rest = triple.seen - fit.plane * triple.own;
    scatter += triple.weight * rest * rest.t();
  }
  cv::Vec4d strengths;
  cv::Matx44d directions;
  cv::eigen(scatter, strengths, directions);
  fit.parallax = cv::Vec4d(directions.val);

  std::vector<double> misfits;
  for (const Triple& triple : triples) {
    const cv::Vec4d rest = triple.seen - fit.plane * triple.own;
    const double depth = rest.dot(fit.parallax);
    fit.depths.push_back(std::abs(depth));
    misfits.push_back(cv::norm(rest - depth * fit.parallax));
  }
  fit.misfit = median(misfits);
  // Cauchy weights, by the misfit and by the depth: a wrong match can pass for a very deep point.
  constexpr double kRounding = 0.05;  // Pixels. It keeps a perfect fit from dividing by zero.
  const double usual_depth = 4 * median(fit.depths) + kRounding;
  for (size_t i = 0; i < triples.size(); ++i) {
    const cv::Vec2d surprise(misfits[i] / (1.5 * fit.misfit + kRounding), fit.depths[i] / usual_depth);
    triples[i].weight = 1 / (1 + surprise.dot(surprise));
  }
  return fit;
}

float gain_over(const Texture& texture, const Texture& reference, int side, std::span<const Triple> triples) {
  std::vector<float> ratios;
  for (const Triple& triple : triples) {
    ratios.push_back((texture.look(triple.pixel()).brightness + 1) /
                     (reference.look(triple.seen_by(side)).brightness + 1));
  }
  return median(ratios);
}

float softness_at(std::span<const Triple> triples, const Texture& texture,
                  const std::array<ReferenceView, 2>& references) {
  std::vector<float> losses;
  for (const Triple& triple : triples) {
    losses.push_back(
        std::min(references[0].look(triple.seen_by(0)).sharpness, references[1].look(triple.seen_by(1)).sharpness) -
        texture.look(triple.pixel()).sharpness);
  }
  return median(losses);
}

std::vector<Point> object_points_of(const ObjectModel& model, const QueryView& query, const Texture& texture,
                                    std::span<const int> views, std::span<const Triple> triples) {
  std::vector<Point> points = each_of(triples, &Triple::pixel);
  for (const int view : views) {
    for (const Match& match : same_points(model, query, view)) {
      points.push_back(texture.pixel_of(query.image->keypoints[match.a].at));
    }
  }
  return points;
}

float trust_in(const ObjectModel& model, std::span<const int> views, const Viewpoint& own,
               const std::array<ReferenceView, 2>& references, const TripleFit& fit) {
  const std::vector<Viewpoint>& viewpoints = model.visibility.viewpoints;
  const double steps = std::max((viewpoints[views[0]] - own).norm() + (viewpoints[views[1]] - own).norm(),
                                model.words.vocabulary.words_are_points() ? kTrustedSteps : kStepsUnderClusterWords);
  const auto& [first, second] = references;
  // This is 1 if the reference views lie on either side of the query view, and small if they lie on one.
  const double between =
      std::abs(first.parallax - second.parallax) / (std::abs(first.parallax) + std::abs(second.parallax));
  const double points = std::min(1.0, static_cast<double>(fit.depths.size()) / kTrustedTriples);
  return static_cast<float>(kTrustedSteps / steps *
                            std::sqrt(between * points / std::max(1.0, fit.misfit / kTrustedMisfit)));
}

}  // namespace

std::vector<int> choose_references(std::span<const Viewpoint> views, const Viewpoint& viewpoint) {
  std::vector<int> chosen;
  Eigen::Vector3d first_side = Eigen::Vector3d::Zero();
  while (chosen.size() < 2) {
    int best = -1;
    double least = HUGE_VAL;
    for (int view = 0; view < std::ssize(views); ++view) {
      const Eigen::Vector3d step = views[view] - viewpoint;
      const double square = step.squaredNorm();
      if (square < kLeastReferenceGap * kLeastReferenceGap || square >= least * least) {
        continue;
      }
      // A view on the side of the first counts as twice as far as one opposite.
      const double cost = (3 * std::sqrt(square) + step.dot(first_side)) / 2;
      if (cost < least && (chosen.empty() || (views[view] - views[chosen.front()]).norm() >= kLeastReferenceGap)) {
        least = cost;
        best = view;
      }
    }
    if (best < 0) {
      return {};
    }
    chosen.push_back(best);
    first_side = (views[best] - viewpoint).normalized();
  }
  return chosen;
}

bool camera_stood_still(const ModelTextures& textures, std::span<const int> views) {
  const ObjectModel& model = textures.model();
  const cv::Mat1b& first = textures[views[0]].detail();
  const cv::Mat1b& second = textures[views[1]].detail();
  // The paper's method does not find out how the camera was held.
  if ((!model.steps.camera_motion.fixed && model.words.vocabulary.words_are_points()) ||
      first.size() != second.size()) {
    return false;
  }
  const cv::Rect inner =
      cv::Rect(kBorderWidth, kBorderWidth, first.cols - 2 * kBorderWidth, first.rows - 2 * kBorderWidth);
  if (inner.empty()) {
    return true;
  }
  const double on_border = cv::norm(first, second, cv::NORM_L1) - cv::norm(first(inner), second(inner), cv::NORM_L1);
  return on_border < kStillBorder * kDetailUnit * (first.size().area() - inner.area());
}

std::optional<SweepGeometry> fit_sweep_geometry(const ModelTextures& textures, std::span<const int> views,
                                                const QueryView& query, const Texture& texture) {
  std::vector<Triple> triples = find_triples(textures, views, query, texture, false);
  // The vocabulary is capped, and its tracks follow other pairs of views than these.
  if (std::ssize(triples) < kLeastTriples) {
    triples = find_triples(textures, views, query, texture, true);
  }
  if (std::ssize(triples) < kLeastTriples) {
    return {};
  }
  TripleFit fit;
  for (int round = 0; round < 4; ++round) {
    fit = refit_triples(triples);
  }
  SweepGeometry geometry;
  float longest = 0;
  for (int side = 0; side < 2; ++side) {
    const cv::Matx23d plane = fit.plane.get_minor<2, 3>(2 * side, 0);
    const cv::Matx22d linear = plane.get_minor<2, 2>(0, 0);
    // Points along one line fit a plane that squeezes the picture flat.
    if (const double area = cv::determinant(linear);
        !std::isfinite(area) || area < 1 / kMostSqueeze || area > kMostSqueeze) {
      return {};
    }
    const cv::Vec2d parallax = linear.inv() * cv::Vec2d(fit.parallax[2 * side], fit.parallax[2 * side + 1]);
    const Texture& reference = textures[views[side]];
    geometry.references[side] = {views[side], &reference, plane, Point(parallax[0], parallax[1]),
                                 gain_over(texture, reference, side, triples)};
    longest = std::max(longest, std::abs(geometry.references[side].parallax));
  }
  for (ReferenceView& reference : geometry.references) {
    reference.parallax /= longest;
  }
  const ObjectModel& model = textures.model();
  geometry.still_background =
      camera_stood_still(textures, views) && textures[views[0]].detail().size() == texture.detail().size();
  if (!geometry.still_background) {
    geometry.object_points = object_points_of(model, query, texture, views, triples);
  }
  geometry.trust = trust_in(model, views, query.viewpoint, geometry.references, fit);
  geometry.softness = softness_at(triples, texture, geometry.references);
  geometry.relief = longest * static_cast<float>(quantile(fit.depths, 0.9));
  return geometry;
}

}  // namespace vantage
