#include "insertion.h"

#include <set>

#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// How much wider than the links at its nearest view, and than the usual link, the step to a related picture may be.
constexpr float kLocalSlack = 0.25F;
constexpr float kUsualSlack = 0.6F;

double separation(const Comparison& comparison) { return angle_from_similarity(comparison.similarity); }

}  // namespace

Inserter::Inserter(std::span<const ImageFeatures> images, std::span<const int> order, const StepModel& model,
                   bool closed)
    : images_(images),
      order_(order),
      model_(model),
      closed_(closed),
      places_(places_in(order, static_cast<int>(images.size()))) {
  links_ = parallel_map(static_cast<int>(order.size()) - (closed ? 0 : 1),
                        [&](int place) { return compare_one(place, images_[order_[next(place)]]); });
  usual_width_ = median(each_of(links_, &Comparison::width));
}

Comparison Inserter::compare_one(int place, const ImageFeatures& picture) const {
  std::vector<Match> matches = match_views(images_[order_[place]], picture, model_.camera_motion);
  const StepCues cues = model_.cues(images_[order_[place]], picture, matches);
  return {place, model_.step(cues, cues.similarity).width, cues.similarity, std::move(matches)};
}

std::vector<Comparison> Inserter::compare(const ImageFeatures& picture, std::span<const int> views) const {
  const int count = static_cast<int>(order_.size());
  std::set<int> wanted;
  for (const int view : views) {
    wanted.insert({places_[view], next(places_[view]), (places_[view] + count - 1) % count});
  }
  std::vector<Comparison> comparisons = each_of(wanted, [&](int place) { return compare_one(place, picture); });
  std::ranges::stable_sort(comparisons, {}, &Comparison::width);
  return comparisons;
}

bool Inserter::is_related(const Comparison& nearest) const {
  float local = -HUGE_VALF;
  for (const Comparison& link : links_) {
    local = link.place == nearest.place || next(link.place) == nearest.place ? std::max(local, link.width) : local;
  }
  return nearest.similarity > kSureSimilarity ||
         nearest.width < std::min(local + kLocalSlack, usual_width_ + kUsualSlack);
}

/// How alike the picture is to either view gives a guess. Before a fixed camera, each keypoint that all three have
/// shows it better: it has come that share of its way.
double Inserter::share_along(const ImageFeatures& picture, const Comparison& before, const Comparison& after) const {
  const double from = separation(before);
  const double to = separation(after);
  const double link = separation(links_[before.place]);
  double share = from / (from + to);
  if (!closed_ && before.place == 0 && to > std::max(from, link)) {
    share = 1 - to / link;
  } else if (!closed_ && after.place == std::ssize(links_) && from > std::max(to, link)) {
    share = from / link;
  }
  std::vector<int> in_after(picture.size(), -1);
  for (const Match& match : after.matches) {
    in_after[match.b] = match.a;
  }
  std::vector<double> shares;
  for (const Match& match : before.matches) {
    if (model_.camera_motion.fixed && in_after[match.b] >= 0) {
      const Point start = images_[order_[before.place]].keypoints[match.a].at;
      const Point way = images_[order_[after.place]].keypoints[in_after[match.b]].at - start;
      if (std::abs(way) > picture.pixel / 2) {
        shares.push_back(((picture.keypoints[match.b].at - start) / way).real());
      }
    }
  }
  return std::ssize(shares) >= kLeastMatches ? median(shares) : share;
}

Insertion Inserter::insert(const ImageFeatures& picture, std::span<const Comparison> comparisons,
                           const std::function<double(int)>& cell_cost) const {
  std::vector<std::tuple<double, const Comparison*, const Comparison*>> offers;
  for (const Comparison& before : comparisons) {
    const auto after = std::ranges::find(comparisons, next(before.place), &Comparison::place);
    if (after != comparisons.end() && before.place < std::ssize(links_)) {
      offers.emplace_back(before.width + after->width - links_[before.place].width + cell_cost(before.place), &before,
                          &*after);
    }
  }
  if (offers.empty()) {
    return {};
  }
  std::ranges::sort(offers);
  const auto [cost, before, after] = offers.front();
  const bool at_an_end = !closed_ && (before->place == 0 || after->place == std::ssize(links_));
  Insertion best{before->place, share_along(picture, *before, *after)};
  best.past_the_end =
      at_an_end && std::min(separation(*before), separation(*after)) > separation(links_[before->place]);
  const auto elsewhere = std::ranges::find_if(offers, [&](const auto& offer) {
    const int place = std::get<1>(offer)->place;
    return place != best.after && next(place) != best.after && place != next(best.after);
  });
  best.margin = elsewhere == offers.end() ? best.margin : std::get<0>(*elsewhere) - cost;
  return best;
}

}  // namespace vantage
