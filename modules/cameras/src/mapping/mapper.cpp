#include "mapper.h"

#include <algorithm>
#include <utility>

#include "support.h"
#include "two_views.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// The bundle is adjusted each time it has grown by this factor, so all of them together cost a few times the last.
constexpr double kGrowthBetweenAdjustments = 1.25;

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

std::vector<int> Mapper::grow(int most, Caution caution) {
  // Per view without a pose, its most matches with a posed view; 0 once it has been tried, until another partner is
  // posed. And the worth of the place that it was offered then.
  std::vector<int> ties(scene_.views());
  std::vector<int> strongest(scene_.views());
  std::vector<double> offers(scene_.views());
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
    const bool stuck = std::ranges::max(ties) == 0;
    if (posed > adjusted && (stuck || posed >= kGrowthBetweenAdjustments * adjusted)) {
      adjust(kRoughAdjustment);
      adjusted = posed;
      std::ranges::for_each(scene_.posed(), offer_partners);
      continue;
    }
    if (stuck && (caution == Caution::kSureOnly || std::ranges::max(offers) == 0)) {
      break;
    }
    const auto view = static_cast<int>(stuck ? std::ranges::max_element(offers) - offers.begin()
                                             : std::ranges::max_element(ties) - ties.begin());
    const std::optional<Place> place = best_place(view);
    const bool taken = place && (place->sure || (stuck && place->worth > 0));
    ties[view] = 0;
    offers[view] = place && !taken ? place->worth : 0;
    if (taken) {
      scene_.set_camera(view, place->found.pose, place->found.lens, {});
      for (const int partner : posed_partners(view)) {
        link(view, partner, 2 * kInlierDeviations);
      }
      usual_ += place->support;
      ++posed;
      offer_partners(view);
    }
  }
  return those_of(graph_->views(), [&](int view) { return !scene_.poses[view] && offers[view] == 0; });
}

bool Mapper::is_refuted(int view) {
  const std::optional<Place> place = best_place(view);
  return place && place->worth == 0;
}

std::vector<int> Mapper::posed_partners(int view) const {
  return those_of(firm_partners(*graph_, view), [&](int other) { return scene_.poses[other].has_value(); });
}

std::optional<Resection> Mapper::resect_by(int view, std::span<const int> partners) const {
  const auto matches = each_of(partners, [&](int partner) {
    return PartnerMatches{partner, graph_->matches(partner, view)};
  });
  // While the model is small its own focal length is in doubt, and every view would seem zoomed.
  return resect(point_matches(scene_, point_of_, matches, graph_->image(view), view), scene_.lens(view),
                std::ssize(scene_.posed()) >= kViewsToFixFocal);
}

std::optional<Mapper::Place> Mapper::best_place(int view) {
  const int lens = scene_.lens_of[view];
  const size_t lenses = scene_.lenses.size();
  std::optional<Place> best;
  for (std::vector<int> partners = posed_partners(view); !partners.empty() && !(best && best->sure);) {
    const std::optional<Resection> found = resect_by(view, partners);
    if (!found) {
      break;
    }
    const int first = partners.front();
    partners.erase(partners.begin());
    scene_.set_camera(view, found->pose, found->lens, {});
    Support all;
    for (const Support& support : support_of(*graph_, scene_, view)) {
      all += support;
    }
    const double probability = logistic(all.log_odds(usual_));
    // Across a wide angle only flat patterns match, and those repeat: floors, labels and scale cards.
    const Place place{*found, all, probability >= 0.5 && separation(found->pose, scene_.pose(first)) < kSameSide,
                      probability < kRefuted ? 0 : probability * found->inliers};
    if (!best || place.sure || place.worth > best->worth) {
      best = place;
    }
    // These partners may have led to a look-alike side, so the others have their turn.
    std::erase_if(partners,
                  [&](int other) { return agreement(view, other, 2 * kInlierDeviations) >= kLeastAgreement; });
    scene_.poses[view].reset();
    scene_.lens_of[view] = lens;
    scene_.lenses.resize(lenses);
  }
  return best;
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
  const std::optional<Eigen::Vector3d> position = triangulate(scene_, all);
  if (!position || !std::ranges::all_of(all, [&](const Measurement& seen) {
        return scene_.misfit(*position, seen) < deviations * deviations;
      })) {
    return;
  }
  int kept = std::max(points[0], points[1]);
  if (kept < 0) {
    kept = static_cast<int>(scene_.points.size());
    scene_.points.emplace_back();
  } else if (const int absorbed = std::min(points[0], points[1]); absorbed >= 0) {
    scene_.points[absorbed].measurements.clear();
  }
  for (const Measurement& seen : all) {
    point_of_[seen.view][seen.keypoint] = kept;
  }
  scene_.points[kept] = {*position, std::move(all), {}};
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
