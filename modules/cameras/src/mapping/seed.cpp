#include "seed.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "two_views.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// A phone's main lens and a portrait lens, in picture units. Adjustment finds any focal length from one of them.
constexpr std::array kFocalGuesses{0.85, 2.2};
constexpr size_t kSeedPairs = 2;
/// A pair is a good start if its matches are this many pixels from any homography between the pictures, or more.
constexpr double kAmpleParallaxPixels = 3;

/// The median distance in pixels of the matches from the homography that fits them best. A camera that only turns, and
/// a flat scene, leave none, and neither would fix the depths.
double parallax_pixels(const ViewGraph& graph, ViewPair pair, std::span<const Match> matches) {
  const auto count = std::ssize(matches);
  Eigen::MatrixXd terms = Eigen::MatrixXd::Zero(2 * count, 8);
  Eigen::VectorXd targets(2 * count);
  for (int i = 0; i < count; ++i) {
    const Eigen::Vector2d from = measurement_of(graph.image(pair.a), pair.a, matches[i].a).at;
    const Eigen::Vector2d to = measurement_of(graph.image(pair.b), pair.b, matches[i].b).at;
    terms.block<1, 3>(2 * i, 0) = terms.block<1, 3>(2 * i + 1, 3) = from.homogeneous().transpose();
    terms.block<2, 2>(2 * i, 6) = -to * from.transpose();
    targets.segment<2>(2 * i) = to;
  }
  const Eigen::VectorXd homography = (terms.transpose() * terms).ldlt().solve(terms.transpose() * targets);
  const Eigen::VectorXd misses = (terms * homography - targets).eval().reshaped(2, count).colwise().norm();
  return median(std::vector(misses.begin(), misses.end())) / graph.image(pair.b).pixel;
}

/// Pairs with many matches and some parallax, best first.
std::vector<ViewPair> seed_pairs(const ViewGraph& graph, std::span<const int> views) {
  const std::vector<int> places = places_in(views, graph.size());
  std::vector<std::pair<double, ViewPair>> ranking;
  for (const auto& [pair, edge] : graph.edges()) {
    const std::vector<Match>& matches = edge.matches;
    if (std::ssize(matches) >= kLeastMatches && places[pair.a] >= 0 && places[pair.b] >= 0) {
      const double parallax = std::min(1.0, parallax_pixels(graph, pair, matches) / kAmpleParallaxPixels);
      ranking.emplace_back(static_cast<double>(matches.size()) * parallax * parallax, pair);
    }
  }
  std::ranges::sort(ranking, std::greater());
  ranking.resize(std::min(ranking.size(), kSeedPairs));
  return each_of(ranking, &std::pair<double, ViewPair>::second);
}

/// The scenes of two views that one pair and one guess of the focal length allow.
std::vector<Reconstruction> two_view_scenes(const ViewGraph& graph, Reconstruction scene, ViewPair pair, double focal) {
  for (Lens& lens : scene.lenses) {
    lens.focal = lens.stated_focal > 0 ? lens.stated_focal : focal;
  }
  std::vector<Reconstruction> scenes;
  for (const CameraPose& pose : fit_relative_poses(ray_pairs(graph, scene, pair))) {
    scene.poses[pair.a] = CameraPose();
    scene.poses[pair.b] = pose;
    scenes.push_back(scene);
  }
  return scenes;
}

struct ScoredModel {
  std::optional<Mapper> mapper;
  double score = 0;
};

/// The focal length cannot be read from two views whose axes meet, and a distant object looks the same mirrored in
/// depth, so each reading of a pair is grown a little and the best is kept.
ScoredModel seed_at(const ViewGraph& graph, const Reconstruction& blank, ViewPair pair) {
  ScoredModel best;
  for (const double focal : kFocalGuesses) {
    for (Reconstruction& scene : two_view_scenes(graph, blank, pair, focal)) {
      Mapper seed(graph, std::move(scene));
      seed.triangulate_all(kInlierDeviations);
      if (std::ssize(seed.scene().points) < kLeastMatches) {
        continue;
      }
      seed.adjust(kRoughAdjustment);
      seed.grow(kViewsToFixFocal, Caution::kUnlessRefuted);
      seed.triangulate_all(kInlierDeviations);
      seed.adjust(kRoughAdjustment);
      if (const double score = fit_score(seed.scene()); score > best.score) {
        best = {std::move(seed), score};
      }
    }
  }
  return best;
}

}  // namespace

double fit_score(const Reconstruction& scene) {
  double score = 0;
  for (const ScenePoint& point : scene.points) {
    score -= 1.5;
    for (const Measurement& seen : point.measurements) {
      score += 1 / (1 + scene.misfit(point.position, seen) / 2);
    }
  }
  return score;
}

std::optional<Mapper> grow_from_seeds(const ViewGraph& graph, std::span<const int> views) {
  const Reconstruction blank = Reconstruction::blank(graph.images());
  const std::vector<ViewPair> pairs = seed_pairs(graph, views);
  std::vector<ScoredModel> models = parallel_map(static_cast<int>(pairs.size()), [&](int i) {
    ScoredModel model = seed_at(graph, blank, pairs[i]);
    if (model.mapper) {
      model.mapper->grow(graph.size(), Caution::kSureOnly);
      model.score = fit_score(model.mapper->scene());
    }
    return model;
  });
  return models.empty() ? std::nullopt : std::move(std::ranges::max_element(models, {}, &ScoredModel::score)->mapper);
}

}  // namespace vantage
