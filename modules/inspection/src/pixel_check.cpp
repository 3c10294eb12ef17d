#include "vantage/inspection/pixel_check.h"

#include <algorithm>
#include <numeric>
#include <opencv2/core.hpp>

#include "correspondences.h"
#include "local_defects.h"
#include "references.h"
#include "tuning.h"
#include "vantage/core/parallel.h"
#include "vantage/core/statistics.h"
#include "whole_picture.h"

namespace vantage {
namespace {

/// A picture's scores before they are set against those of its peers.
struct RawScores {
  std::vector<int> references;
  LocalScores local;
  std::vector<CropDefect> whole;
};

RawScores raw_scores(const ModelTextures& textures, const QueryView& query) {
  RawScores raw{choose_references(textures.model().visibility.viewpoints, query.viewpoint), {}, {}};
  if (!raw.references.empty()) {
    const Texture texture =
        query.model_view >= 0 ? textures[query.model_view] : Texture(query.grey, query.image->window);
    raw.local = score_places(textures, raw.references, query, texture);
    raw.whole = score_whole_picture(textures, raw.references, query, texture);
  }
  return raw;
}

/// The model's views that are nearest to a query view, other than itself, the nearest first.
std::vector<int> peers_of(const ObjectModel& model, const QueryView& query) {
  std::vector<std::pair<double, int>> by_distance;
  for (int view = 0; view < model.size(); ++view) {
    if (view != query.model_view) {
      by_distance.emplace_back(-model.visibility.viewpoints[view].dot(query.viewpoint), view);
    }
  }
  std::vector<int> peers(std::min<size_t>(by_distance.size(), kPeerViews));
  std::ranges::partial_sort(by_distance, by_distance.begin() + std::ssize(peers));
  std::ranges::transform(std::span(by_distance).first(peers.size()), peers.begin(), &std::pair<double, int>::second);
  return peers;
}

/// What a score is divided by, given how the peers did by the same measure.
template <typename Measure>
float allowance(std::span<const RawScores* const> peers, const Measure& measure) {
  std::vector<float> scores;
  for (const RawScores* peer : peers) {
    if (!peer->references.empty()) {
      scores.push_back(measure(*peer));
    }
  }
  return std::clamp(median(scores) / kUsualScore, 1.0F, kMostAllowance);
}

/// Each blot that scores 1 or more, as the kind that scores most at its peak.
std::vector<CropDefect> local_defects(FaultMap faults, const LocalScores& local) {
  std::vector<CropDefect> defects;
  faults.values = faults.values.clone();
  while (faults.peak() >= 1) {
    const Blot blot = take_blot(faults, kOutlineRim);
    // What is left at the foot of a high blot is no defect of its own.
    if (!defects.empty() && blot.height < kOutlineRim * defects.front().score) {
      break;
    }
    const bool foreign = local.foreign.at(blot.top) > local.smudged.at(blot.top);
    defects.push_back({foreign ? DefectKind::kForeign : DefectKind::kSmudge, blot.height, blot.shares.outline()});
  }
  return defects;
}

PixelCheck conclude(const RawScores& raw, std::span<const RawScores* const> peers) {
  PixelCheck check{raw.references, -1, raw.local.smudged, 0, {}};
  for (size_t kind = 0; CropDefect defect : raw.whole) {
    defect.score /= allowance(peers, [&](const RawScores& peer) { return peer.whole[kind].score; });
    ++kind;
    check.score = std::max<double>(check.score, defect.score);
    if (defect.score >= 1) {
      check.defects.push_back(std::move(defect));
    }
  }
  if (check.is_complete()) {
    const float divisor = allowance(
        peers, [](const RawScores& peer) { return std::max(peer.local.smudged.peak(), peer.local.foreign.peak()); });
    check.faults.values = cv::Mat(cv::max(raw.local.smudged.values, raw.local.foreign.values) / divisor);
    // A blurred picture is smudged all over, which needs no outlines.
    if (!check.defects.empty() && check.defects.front().kind == DefectKind::kBlur) {
      check.defects.front().score = std::max(check.defects.front().score, check.faults.peak());
    } else {
      std::ranges::move(local_defects(check.faults, raw.local), std::back_inserter(check.defects));
    }
    check.score = std::max<double>(check.score, check.faults.peak());
  }
  std::ranges::stable_sort(check.defects, std::greater(), &CropDefect::score);
  return check;
}

}  // namespace

std::vector<PixelCheck> check_pixels(const ObjectModel& model, std::span<const QueryView> queries) {
  const int count = static_cast<int>(queries.size());
  const auto peers = parallel_map(count, [&](int i) { return peers_of(model, queries[i]); });
  // The peers that are not among the query views are scored along with them.
  std::vector<QueryView> scored(queries.begin(), queries.end());
  std::vector<int> index_of_view(model.size(), -1);
  for (int i = 0; i < count; ++i) {
    if (queries[i].model_view >= 0) {
      index_of_view[queries[i].model_view] = i;
    }
  }
  for (const std::vector<int>& views : peers) {
    for (const int view : views) {
      if (index_of_view[view] < 0) {
        index_of_view[view] = static_cast<int>(scored.size());
        scored.push_back(training_query(model, view));
      }
    }
  }
  const ModelTextures textures(model);
  const auto raw =
      parallel_map(static_cast<int>(scored.size()), [&](int i) { return raw_scores(textures, scored[i]); });
  return parallel_map(count, [&](int i) {
    std::vector<const RawScores*> others(peers[i].size());
    std::ranges::transform(peers[i], others.begin(), [&](int view) { return &raw[index_of_view[view]]; });
    PixelCheck check = conclude(raw[i], others);
    check.nearest = peers[i].empty() ? -1 : peers[i].front();
    return check;
  });
}

}  // namespace vantage
