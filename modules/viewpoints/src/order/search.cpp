#include <algorithm>

#include "camera_motion.h"
#include "groups.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/viewpoints/order.h"
#include "vantage/visibility/order/arc_search.h"

namespace vantage {
namespace {

/// Words are clustered from the matches of each view with this many of its best partners.
constexpr int kVocabularyPartners = 6;
/// Views. Larger clusters weigh next to nothing for any two of their views, and would cost cubic time.
constexpr size_t kLargestCluster = 16;
constexpr int kSearchRounds = 4;
/// Between rounds, views within this many places are matched, and so are the ends of as many of the widest links.
constexpr int kTourReach = 3;
/// What it saves to keep two frames of a video together. It settles look-alike sides, yet lets a second lap fall in
/// between the frames of the first.
constexpr float kConsecutiveGain = 1.5F;

/// The search counts views by their place in `views_`, as the rows of its matrix.
class OrderSearch {
 public:
  OrderSearch(ViewGraph& graph, std::span<const int> views, const SearchOptions& options)
      : graph_(graph), views_(views), rows_(places_in(views, graph.size())), options_(options) {}

  /// Walking a ring crosses the two ends of every word's arc, so the order that loses the fewest words from step to
  /// step breaks the fewest arcs. Between rounds, the pairs that could overturn the order get their priors measured.
  void run(ViewTour& result, std::span<const int> earlier) {
    graph_.add(consecutive_frames(graph_, views_));
    result.words = build_words();
    result.steps = fit_step_model(graph_, views_, options_.order);
    Sightings matrix = sightings_of(result.words);
    for (std::vector<int>& column : matrix) {
      column = pick(rows_, column);
    }
    result.search_errors = {arc_error(matrix, all_indices(static_cast<int>(views_.size())), kMissPrice)};
    Tour tour{pick(rows_, earlier), 0, {}, {}};
    for (int round = 1; round <= kSearchRounds; ++round) {
      const auto [costs, spacings] = price_steps(result.steps);
      tour = shortest_tour(costs, {&spacings, round == 1 ? 100 : 40, options_.seed}, tour.order);
      result.search_errors.push_back(arc_error(matrix, tour.order, kMissPrice));
      result.links = links_of(tour, result.steps);
      if (graph_.add(telling_pairs(result)) == 0) {
        return;
      }
    }
  }

  [[nodiscard]] const std::map<ViewPair, Step>& steps() const { return steps_; }

 private:
  /// Tight, small clusters tell near views from far ones better than whole words do. So each stage of a word's growth
  /// counts as a column too, and the small stages weigh more.
  std::vector<Track> build_words() {
    std::vector<std::pair<Track, float>> stages;
    const auto note_stage = [&](const Track& track, float quality) {
      if (track.size() <= kLargestCluster) {
        stages.emplace_back(track, quality / static_cast<float>(track.size() - 1));
      }
    };
    std::vector<Track> words =
        cap_tracks(build_tracks(graph_, graph_.best_pairs(views_, kVocabularyPartners), note_stage), graph_.size(),
                   options_.max_words);
    auto kept = each_of(views_, [&](int view) { return std::vector<bool>(graph_.image(view).size()); });
    for (const Track& word : words) {
      for (const auto [view, keypoint] : word) {
        kept[rows_[view]][keypoint] = true;
      }
    }
    shared_.setZero(std::ssize(views_), std::ssize(views_));
    for (const auto& [stage, weight] : stages) {
      for (size_t i = 0; kept[rows_[stage.front().view]][stage.front().keypoint] && i < stage.size(); ++i) {
        for (const TrackElement& other : stage) {
          shared_(rows_[other.view], rows_[stage[i].view]) += weight;
        }
      }
    }
    return words;
  }

  [[nodiscard]] float shared_words(ViewPair pair) const {
    return shared_(rows_[pair.a], rows_[pair.b]) /
           std::sqrt(static_cast<float>((graph_.image(pair.a).size() + 1) * (graph_.image(pair.b).size() + 1)));
  }

  /// The costs and the spacings. Pairs that were never matched cost more than any that were.
  std::pair<StepCosts, StepCosts> price_steps(const StepModel& model) {
    std::vector<ViewPair> fresh;
    for (const auto& [pair, edge] : graph_.edges()) {
      if (rows_[pair.a] >= 0 && rows_[pair.b] >= 0 && !steps_.contains(pair)) {
        fresh.push_back(pair);
      }
    }
    const auto priced = parallel_map(static_cast<int>(fresh.size()), [&](int i) {
      return model.step(model.cues(graph_, fresh[i].a, fresh[i].b), shared_words(fresh[i]));
    });
    for (size_t i = 0; i < fresh.size(); ++i) {
      steps_[fresh[i]] = priced[i];
      widest_ = steps_.size() == 1 || priced[i].width > widest_.width ? priced[i] : widest_;
    }
    StepCosts costs = StepCosts::Constant(shared_.rows(), shared_.rows(), widest_.width + 0.01F);
    StepCosts spacings = StepCosts::Constant(shared_.rows(), shared_.rows(), widest_.spacing);
    for (const auto& [pair, step] : steps_) {
      costs(rows_[pair.a], rows_[pair.b]) = step.width - step.forward;
      costs(rows_[pair.b], rows_[pair.a]) = step.width + step.forward;
      spacings(rows_[pair.a], rows_[pair.b]) = spacings(rows_[pair.b], rows_[pair.a]) = step.spacing;
    }
    for (const auto [a, b] : consecutive_frames(graph_, views_)) {
      costs(rows_[a], rows_[b]) -= kConsecutiveGain;
      costs(rows_[b], rows_[a]) -= kConsecutiveGain;
    }
    return {costs, spacings * static_cast<float>(model.weights.unevenness)};
  }

  [[nodiscard]] std::vector<OrderLink> links_of(const Tour& tour, const StepModel& model) const {
    const auto by_id = [&](const Rival& rival) {
      return Rival{rival.margin, rival.partner < 0 ? -1 : views_[rival.partner]};
    };
    return parallel_map(static_cast<int>(views_.size()), [&](int place) {
      const int from = views_[tour.order[place]];
      const int to = views_[tour.order[(place + 1) % views_.size()]];
      const auto step = steps_.find(ViewPair::of(from, to));
      return OrderLink{from,
                       to,
                       (step == steps_.end() ? widest_ : step->second).width,
                       graph_.similarity(from, to),
                       model.motion(graph_, from, to),
                       by_id(tour.rivals[place]),
                       by_id(tour.far_rivals[place])};
    });
  }

  /// The pairs that could overturn the tour: near ones, and every other way to join the ends of its widest links.
  static std::vector<ViewPair> telling_pairs(const ViewTour& tour) {
    std::vector<ViewPair> pairs = pairs_along(tour.views(), kTourReach, true);
    std::vector<int> ends;
    for (const int link : best_of(all_indices(static_cast<int>(tour.links.size())), kTourReach,
                                  [&](int i) { return tour.links[i].width; })) {
      ends.insert(ends.end(), {tour.links[link].from, tour.links[link].to});
    }
    std::ranges::copy(pairs_along(ends, 2 * kTourReach, false), std::back_inserter(pairs));
    return pairs;
  }

  ViewGraph& graph_;
  std::span<const int> views_;
  std::vector<int> rows_;  ///< Per id.
  const SearchOptions& options_;
  Eigen::MatrixXf shared_;  ///< For every two rows, the weight of the columns that both have.
  std::map<ViewPair, Step> steps_;
  Step widest_;
};

ViewTour search_among(ViewGraph& graph, std::span<const int> views, const SearchOptions& options,
                      std::span<const int> earlier, bool find_groups) {
  const int partners = partners_to_match(graph.images(), views, options.order);
  ViewTour tour;
  if (options.may_be_fixed) {
    tour.guided = match_on_turntable(graph, views, partners);
  }
  if (!tour.guided && !options.detailed) {
    tour.guided = graph.constrained({views.begin(), views.end()}, {});
  }
  ViewGraph& matched = tour.guided ? *tour.guided : graph;
  matched.add_likeliest(views, views, partners);
  OrderSearch search(matched, views, options);
  search.run(tour, std::ranges::is_permutation(earlier, views) ? earlier : std::span<const int>());
  if (find_groups) {
    tour.set_aside = find_foreign_groups(matched, tour, search.steps());
  }
  return tour;
}

}  // namespace

std::vector<int> ViewTour::views() const { return each_of(links, &OrderLink::from); }

ViewTour search_order(ViewGraph& graph, std::span<const int> views, const SearchOptions& options,
                      std::span<const int> earlier) {
  ViewTour all = search_among(graph, views, options, earlier, true);
  if (all.set_aside.empty()) {
    return all;
  }
  std::vector<int> kept = all.views();
  for (const ViewGroup& group : all.set_aside) {
    std::erase_if(kept, [&](int view) { return std::ranges::count(group.views, view) > 0; });
  }
  std::ranges::sort(kept);
  ViewTour tour = search_among(graph, kept, options, {}, false);
  tour.set_aside = std::move(all.set_aside);
  return tour;
}

}  // namespace vantage
