#include "mapper.h"

#include <algorithm>
#include <utility>

#include "contradiction.h"
#include "two_views.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// A view is placed by the partners that have at least this share of its best posed partner's matches. Weaker ones may
/// show a side that only looks alike (Kataria et al., Improving Structure from Motion with Reliable Resectioning).
constexpr double kTrustedShare = 0.4;
constexpr size_t kViewsToFixFocal = 5;
/// The bundle is adjusted each time it has grown by this factor, so all of them together cost a few times the last.
constexpr double kGrowthBetweenAdjustments = 1.25;
constexpr AdjustOptions kWhileGrowing{.points_per_view = 80, .most_steps = 4};
}  // namespace

std::vector<int> firm_partners(const ViewGraph& graph, int view) {
  const auto count = [&](int other) { return graph.match_count(view, other); };
  return best_of(those_of(graph.partners(view), [&](int other) { return count(other) >= kLeastMatches; }), graph.size(),
                 count);
}

Mapper::Mapper(const ViewGraph& graph, Reconstruction scene) : graph_(&graph), scene_(std::move(scene)) {
  scene_.points.clear();
  point_of_ = points_by_keypoint(scene_, graph.images());
}

void Mapper::adjust(const AdjustOptions& options, double deviations) {
  std::erase_if(scene_.points, [](const ScenePoint& point) { return point.measurements.empty(); });
  stand_upright(scene_);
  adjust_scene(scene_, options);
  drop_outliers(scene_, deviations);
  point_of_ = points_by_keypoint(scene_, graph_->images());
}

void Mapper::grow(int most, bool wary) {
  // Per view without a pose, its most matches with a posed view; 0 once it has failed, until another partner is posed.
  std::vector<int> ties(scene_.views());
  std::vector<int> strongest(scene_.views());
  const auto offer_partners = [&](int view) {
    for (const int other : firm_partners(*graph_, view)) {
      strongest[other] = std::max(strongest[other], graph_->match_count(view, other));
      ties[other] = scene_.poses[other] ? 0 : strongest[other];
    }
  };
  std::ranges::for_each(scene_.posed(), offer_partners);
  int posed = static_cast<int>(scene_.posed().size());
  int adjusted = posed;
  while (posed < most) {
    const int view = static_cast<int>(std::ranges::max_element(ties) - ties.begin());
    const bool stuck = std::exchange(ties[view], 0) == 0;
    if (stuck && adjusted == posed) {
      return;
    }
    if (!stuck && add_view(view, wary)) {
      ++posed;
      offer_partners(view);
    }
    if (stuck || posed >= kGrowthBetweenAdjustments * adjusted) {
      adjust(kWhileGrowing);
      adjusted = posed;
      std::ranges::for_each(scene_.posed(), offer_partners);
    }
  }
}

bool Mapper::place(int view, std::span<const int> partners) {
  std::vector<PartnerMatches> trusted;
  for (const int partner : partners) {
    if (graph_->match_count(view, partner) >= kTrustedShare * graph_->match_count(view, partners.front())) {
      trusted.push_back({partner, graph_->matches(partner, view)});
    }
  }
  // While the model is small its own focal length is in doubt, and every view would seem zoomed.
  const std::optional<Resection> found = resect(point_matches(scene_, point_of_, trusted, graph_->image(view), view),
                                                scene_.lens(view), scene_.posed().size() >= kViewsToFixFocal);
  if (found) {
    scene_.set_camera(view, found->pose, found->lens, {});
  }
  return found.has_value();
}

bool Mapper::add_view(int view, bool wary) {
  std::vector<int> partners =
      those_of(firm_partners(*graph_, view), [&](int other) { return scene_.poses[other].has_value(); });
  const int lens = scene_.lens_of[view];
  const size_t lenses = scene_.lenses.size();
  while (!partners.empty() && place(view, partners)) {
    if (!wary || !is_contradicted(point_checks(view))) {
      for (const int partner : partners) {
        link(view, partner, 2 * kInlierDeviations);
      }
      return true;
    }
    // The partners that led to a look-alike side are set aside, and the others have their turn.
    partners.erase(partners.begin());
    std::erase_if(partners,
                  [&](int other) { return agreement(view, other, 2 * kInlierDeviations) >= kLeastAgreement; });
    scene_.poses[view].reset();
    scene_.lens_of[view] = lens;
    scene_.lenses.resize(lenses);
  }
  return false;
}

std::vector<PointCheck> Mapper::point_checks(int view) const {
  return compare_with_nearest(*graph_, scene_, point_of_, view);
}

double Mapper::agreement(int one, int other, double deviations) const {
  const Eigen::Matrix3d essential = essential_between(scene_.pose(one), scene_.pose(other));
  const std::vector<Match> sample = even_sample(graph_->matches(one, other), 32);
  double fitting = 0;
  for (const Match& match : sample) {
    const RayPair rays = ray_pair(measurement_of(graph_->image(one), one, match.a), scene_.lens(one),
                                  measurement_of(graph_->image(other), other, match.b), scene_.lens(other));
    fitting += rays.misfit(essential) < deviations * deviations ? 1 : 0;
  }
  return fitting / static_cast<double>(sample.size());
}

void Mapper::link(int one, int other, double deviations) {
  if (agreement(one, other, deviations) < kLeastAgreement) {
    return;
  }
  for (const Match& match : graph_->matches(one, other)) {
    if (const int point = point_of_[one][match.a]; point < 0 || point != point_of_[other][match.b]) {
      join(measurement_of(graph_->image(one), one, match.a), measurement_of(graph_->image(other), other, match.b),
           deviations);
    }
  }
}

/// Makes one point of two measurements and of the points that they belong to, if one position fits them all.
void Mapper::join(const Measurement& one, const Measurement& other, double deviations) {
  const std::array points{point_of_[one.view][one.keypoint], point_of_[other.view][other.keypoint]};
  const auto track = [&](int point, const Measurement& alone) {
    return point < 0 ? std::span(&alone, 1) : std::span<const Measurement>(scene_.points[point].measurements);
  };
  std::vector<Measurement> all(track(points[0], one).size() + track(points[1], other).size());
  std::ranges::merge(track(points[0], one), track(points[1], other), all.begin(), {}, &Measurement::view,
                     &Measurement::view);
  if (std::ranges::adjacent_find(all, {}, &Measurement::view) != all.end()) {
    return;
  }
  const auto fits = [&](const std::optional<Eigen::Vector3d>& position, std::span<const Measurement> measurements) {
    return position && std::ranges::all_of(measurements, [&](const Measurement& seen) {
             return scene_.misfit(*position, seen) < deviations * deviations;
           });
  };
  int kept = std::max(points[0], points[1]);
  // A point of many views stays where it is. One of few may be far off in depth, so the new ray helps to place it.
  constexpr size_t kSettledViews = 5;
  std::optional<Eigen::Vector3d> position;
  if (all.size() > kSettledViews) {
    position = scene_.points[kept].position;
  }
  if (!fits(position, kept == points[0] ? track(points[1], other) : track(points[0], one))) {
    position = triangulate(scene_, all);
    if (!fits(position, all)) {
      return;
    }
  }
  if (kept < 0) {
    kept = static_cast<int>(scene_.points.size());
    scene_.points.emplace_back();
  } else if (const int absorbed = std::min(points[0], points[1]); absorbed >= 0) {
    scene_.points[absorbed].measurements.clear();
  }
  for (const Measurement& seen : all) {
    point_of_[seen.view][seen.keypoint] = kept;
  }
  scene_.points[kept] = {position.value_or(Eigen::Vector3d::Zero()), std::move(all), {}};
}

std::vector<ViewPair> Mapper::posed_pairs() const {
  std::vector<ViewPair> pairs;
  for (const auto& [pair, edge] : graph_->edges()) {
    if (std::ssize(edge.matches) >= kLeastMatches && scene_.poses[pair.a] && scene_.poses[pair.b]) {
      pairs.push_back(pair);
    }
  }
  std::ranges::stable_sort(pairs, std::greater(),
                           [&](const ViewPair& pair) { return graph_->match_count(pair.a, pair.b); });
  return pairs;
}

void Mapper::triangulate_all(double deviations) {
  for (const ViewPair pair : posed_pairs()) {
    link(pair.a, pair.b, deviations);
  }
}

}  // namespace vantage
