#include "vantage/features/view_graph.h"

#include <algorithm>

#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"

namespace vantage {
namespace {

std::vector<ViewPair> each_once(std::vector<ViewPair> pairs) {
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

}  // namespace

ViewGraph::ViewGraph(std::span<const ImageFeatures> images, std::vector<int> views)
    : images_(images),
      views_(std::move(views)),
      signatures_(std::make_shared<Signatures>(images, views_)),
      partners_(images.size()) {}

ViewGraph ViewGraph::constrained(std::vector<int> views, const CameraMotion& camera_motion) const {
  ViewGraph graph = *this;
  graph.edges_.clear();
  graph.camera_motion_ = camera_motion;
  graph.keep(std::move(views));
  return graph;
}

int ViewGraph::add(std::vector<ViewPair> wanted) {
  wanted = each_once(std::move(wanted));
  std::erase_if(wanted, [&](const ViewPair& pair) { return pair.a == pair.b || edges_.contains(pair); });
  Progress progress("Matching images", std::ssize(wanted));
  auto found = parallel_map(static_cast<int>(wanted.size()), [&](int i) {
    const ImageFeatures& a = images_[wanted[i].a];
    const ImageFeatures& b = images_[wanted[i].b];
    Edge edge{match_views(a, b, camera_motion_)};
    edge.similarity = vantage::similarity(a, b, edge.matches);
    progress.advance();
    return edge;
  });
  for (size_t i = 0; i < wanted.size(); ++i) {
    edges_.emplace(wanted[i], std::move(found[i]));
  }
  if (!wanted.empty()) {
    list_partners();
  }
  return static_cast<int>(wanted.size());
}

void ViewGraph::add_likeliest(std::span<const int> views, std::span<const int> among, int count) {
  const auto lists =
      parallel_map(static_cast<int>(views.size()), [&](int i) { return signatures_->nearest(views[i], among, count); });
  std::vector<ViewPair> pairs;
  for (size_t i = 0; i < views.size(); ++i) {
    for (const int other : lists[i]) {
      pairs.push_back(ViewPair::of(views[i], other));
    }
  }
  add(std::move(pairs));
}

void ViewGraph::rematch(std::span<const int> views) {
  const std::vector<int> places = places_in(views, size());
  std::vector<ViewPair> again;
  std::erase_if(edges_, [&](const auto& entry) {
    const bool stale = places[entry.first.a] >= 0 || places[entry.first.b] >= 0;
    again.resize(again.size() + (stale ? 1 : 0), entry.first);
    return stale;
  });
  // Signatures compare only keypoints that were found alike.
  if (std::ranges::all_of(views_, [&](int view) { return places[view] >= 0; })) {
    signatures_ = std::make_shared<Signatures>(images_, views_);
  }
  add(std::move(again));
}

int ViewGraph::offer_guided(std::span<const ViewPair> pairs, std::vector<std::vector<Match>> matches) {
  int gained = 0;
  for (size_t i = 0; i < pairs.size(); ++i) {
    Edge& edge = edges_[pairs[i]];
    if (matches[i].size() > edge.matches.size()) {
      edge.matches = std::move(matches[i]);
      ++gained;
    }
    edge.guided = true;
  }
  list_partners();
  return gained;
}

void ViewGraph::refuse(ViewPair pair) {
  edges_[pair] = {.guided = true};
  std::erase(partners_[pair.a], pair.b);
  std::erase(partners_[pair.b], pair.a);
}

void ViewGraph::keep(std::vector<int> views) {
  views_ = std::move(views);
  std::ranges::sort(views_);
  const std::vector<int> places = places_in(views_, size());
  std::erase_if(edges_, [&](const auto& entry) { return places[entry.first.a] < 0 || places[entry.first.b] < 0; });
  list_partners();
}

void ViewGraph::list_partners() {
  std::vector<std::vector<std::pair<float, int>>> ranked(size());
  for (const auto& [pair, edge] : edges_) {
    if (!edge.matches.empty()) {
      ranked[pair.a].emplace_back(-edge.similarity, pair.b);
      ranked[pair.b].emplace_back(-edge.similarity, pair.a);
    }
  }
  for (int view = 0; view < size(); ++view) {
    std::ranges::sort(ranked[view]);
    partners_[view] = each_of(ranked[view], &std::pair<float, int>::second);
  }
}

std::vector<Match> ViewGraph::matches(int from, int to) const {
  const auto found = edges_.find(ViewPair::of(from, to));
  std::vector<Match> directed = found == edges_.end() ? std::vector<Match>() : found->second.matches;
  if (from > to) {
    for (Match& match : directed) {
      std::swap(match.a, match.b);
    }
  }
  return directed;
}

std::vector<Match> ViewGraph::rigid_matches(int from, int to) const {
  return camera_motion_.fixed ? fit_epipolar(images_[from], images_[to], matches(from, to)).inliers : matches(from, to);
}

int ViewGraph::match_count(int one, int other) const {
  const auto found = edges_.find(ViewPair::of(one, other));
  return found == edges_.end() ? 0 : static_cast<int>(found->second.matches.size());
}

float ViewGraph::similarity(int one, int other) const {
  const auto found = edges_.find(ViewPair::of(one, other));
  return found == edges_.end() ? 0 : found->second.similarity;
}

std::vector<ViewPair> ViewGraph::best_pairs(std::span<const int> views, int count) const {
  const std::vector<int> places = places_in(views, size());
  std::vector<ViewPair> pairs;
  for (const int view : views) {
    for (int taken = 0; const int other : partners_[view]) {
      if (places[other] >= 0 && taken++ < count) {
        pairs.push_back(ViewPair::of(view, other));
      }
    }
  }
  return each_once(std::move(pairs));
}

std::vector<ViewPair> pairs_along(std::span<const int> sequence, int reach, bool closed) {
  const int count = static_cast<int>(sequence.size());
  std::vector<ViewPair> pairs;
  for (int place = 0; place < count; ++place) {
    for (int ahead = 1; ahead <= reach && (closed ? ahead : place + ahead) < count; ++ahead) {
      pairs.push_back(ViewPair::of(sequence[place], sequence[(place + ahead) % count]));
    }
  }
  return each_once(std::move(pairs));
}

}  // namespace vantage
