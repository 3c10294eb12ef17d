#include "vantage/features/still_background.h"

#include <algorithm>

#include "vantage/core/parallel.h"
#include "vantage/core/ransac.h"
#include "vantage/core/sequences.h"
#include "vantage/features/view_graph.h"

namespace vantage {
namespace {

/// A keypoint is still if this many of the views that it is compared with have it within this many pixels.
constexpr int kStillVotes = 2;
constexpr float kStillPixels = 3;
/// Each view is compared with about this many others.
constexpr int kComparedViews = 12;
/// A hand-held camera that is meant to stand still rolls, zooms and shifts by at most this much.
constexpr float kMostSway = 0.15F;
/// There is a background if this share of the keypoints are still.
constexpr double kBackgroundShare = 0.12;
/// A plain object needs even its highlights, so a picture must keep this many keypoints.
constexpr int kLeastKept = 120;
/// The descriptors of one still spot in two pictures lie this near.
constexpr float kStillDistance = 0.5F;

/// Pairs from all over the capture, since ids say nothing of viewpoints. The quarter that look most alike may be
/// neighbours, between which nothing has moved far.
std::vector<ViewPair> unlike_pairs(std::span<const ImageFeatures> images, std::span<const int> views) {
  std::vector<ViewPair> pairs = pairs_along(views, kComparedViews / 2, true);
  return pick(pairs, best_of(all_indices(static_cast<int>(pairs.size())), pairs.size() * 3 / 4, [&](int i) {
                return (images[pairs[i].a].edges - images[pairs[i].b].edges).squaredNorm();
              }));
}

/// The small motion of the whole picture that most matches follow, if enough do.
std::optional<Alignment> sway_between(const ImageFeatures& a, const ImageFeatures& b) {
  const std::vector<Match> matches = match_views(a, b, kFreeCamera);
  std::optional<Alignment> best;
  std::ptrdiff_t most = kLeastMatches;
  if (std::ssize(matches) > most) {
    const auto from = [&](int i) { return a.keypoints[matches[i].a].at; };
    const auto to = [&](int i) { return b.keypoints[matches[i].b].at; };
    const std::vector<int> all = all_indices(static_cast<int>(matches.size()));
    ransac(static_cast<int>(all.size()), 2, 32, [&](std::span<const int> two) {
      const Point spin = (to(two[1]) - to(two[0])) / (from(two[1]) - from(two[0]));
      const Alignment sway{spin, to(two[0]) - spin * from(two[0])};
      const auto count =
          std::ranges::count_if(all, [&](int i) { return std::abs(sway(from(i)) - to(i)) < kStillPixels * b.pixel; });
      if (count > most && std::abs(spin - 1.0F) < kMostSway && std::abs(sway.shift) < kMostSway) {
        most = count;
        best = sway;
      }
      return static_cast<double>(most) / static_cast<double>(all.size());
    });
  }
  return best;
}

/// The keypoints of a that b has too, where `sway` puts them. `by_x` sorts b's keypoints from left to right.
std::vector<Match> keeping_their_place(const ImageFeatures& a, const ImageFeatures& b, std::span<const int> by_x,
                                       const Alignment& sway) {
  const float reach = kStillPixels * std::max(a.pixel, b.pixel);
  const auto x_of = [&](int keypoint) { return b.keypoints[keypoint].at.real(); };
  std::vector<Match> kept;
  for (int i = 0; i < a.size(); ++i) {
    const Point at = sway(a.keypoints[i].at);
    for (auto other = std::ranges::lower_bound(by_x, at.real() - reach, {}, x_of);
         other != by_x.end() && x_of(*other) < at.real() + reach; ++other) {
      const Keypoint& there = b.keypoints[*other];
      if (std::norm(there.at - at) < reach * reach && (there.direction / a.keypoints[i].direction).real() > 0.7F &&
          descriptor_distance(a.descriptors[i], b.descriptors[*other]) < kStillDistance) {
        kept.push_back({static_cast<std::uint16_t>(i), static_cast<std::uint16_t>(*other)});
        break;
      }
    }
  }
  return kept;
}

void drop_still_keypoints(ImageFeatures& image) {
  const Descriptors descriptors = std::exchange(image.descriptors, {});
  for (int i = 0; const Keypoint& keypoint : std::exchange(image.keypoints, {})) {
    if (keypoint.still) {
      image.background.push_back(keypoint.at);
    } else {
      image.keypoints.push_back(keypoint);
      image.descriptors.push_back(descriptors[i]);
    }
    ++i;
  }
}

std::ptrdiff_t moving_keypoints(const ImageFeatures& image) {
  return std::ranges::count(image.keypoints, false, &Keypoint::still);
}

}  // namespace

void find_still_keypoints(std::span<ImageFeatures> images, std::span<const int> views) {
  const std::vector<ViewPair> pairs = unlike_pairs(images, views);
  const auto sway_of = [&](ViewPair pair) { return sway_between(images[pair.a], images[pair.b]); };
  // Matching every pair to find its sway is worth the time only if half of a sample have one.
  const std::vector<ViewPair> sample = even_sample(pairs, kComparedViews);
  const auto sways = parallel_map(static_cast<int>(sample.size()), [&](int i) { return sway_of(sample[i]); });
  const bool hand_held = 2 * std::ranges::count_if(sways,
                                                   [&](const std::optional<Alignment>& sway) {
                                                     return sway && std::abs(sway->shift) > images[views.front()].pixel;
                                                   }) >=
                         std::ssize(sample);

  std::vector<std::vector<int>> by_x(images.size());
  std::vector<std::vector<int>> votes(images.size());
  for (const int view : views) {
    const ImageFeatures& image = images[view];
    by_x[view] = best_of(all_indices(image.size()), image.size(), [&](int i) { return -image.keypoints[i].at.real(); });
    votes[view].resize(image.size());
  }
  const auto found = parallel_map(static_cast<int>(pairs.size()), [&](int i) {
    const Alignment sway = hand_held ? sway_of(pairs[i]).value_or(Alignment()) : Alignment();
    return keeping_their_place(images[pairs[i].a], images[pairs[i].b], by_x[pairs[i].b], sway);
  });
  for (size_t i = 0; i < pairs.size(); ++i) {
    for (const Match& match : found[i]) {
      ++votes[pairs[i].a][match.a];
      ++votes[pairs[i].b][match.b];
    }
  }

  double still_share = 0;
  for (const int view : views) {
    ImageFeatures& image = images[view];
    image.background.clear();
    for (int i = 0; i < image.size(); ++i) {
      image.keypoints[i].still = votes[view][i] >= kStillVotes;
    }
    still_share += (1 - static_cast<double>(moving_keypoints(image)) / image.size()) / std::ssize(views);
  }
  for (const int view : views) {
    if (still_share > kBackgroundShare && moving_keypoints(images[view]) >= kLeastKept) {
      drop_still_keypoints(images[view]);
    }
  }
}

void drop_known_background(ImageFeatures& image) {
  constexpr float kReach = 0.05F;  // Picture units; about the space between the earlier, coarser keypoints.
  for (Keypoint& keypoint : image.keypoints) {
    keypoint.still = std::ranges::any_of(image.background,
                                         [&](Point spot) { return std::norm(spot - keypoint.at) < kReach * kReach; });
  }
  if (moving_keypoints(image) >= kLeastKept) {
    drop_still_keypoints(image);
  }
}

}  // namespace vantage
