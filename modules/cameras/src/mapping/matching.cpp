#include "vantage/cameras/matching.h"

#include <algorithm>
#include <numeric>

#include "solvers.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/vectorize.h"
#include "vantage/features/shortlist.h"

namespace vantage {
namespace {

/// SIFT locates a keypoint to this many pixels, plus this share of its diameter.
constexpr float kLocationPixels = 0.3F;
constexpr float kLocationShare = 0.04F;
/// Lowe's ratio of distances. It can be this loose because the neighbours check each match.
constexpr float kMostDistanceRatio = 0.92F;
/// Unrelated RootSIFT descriptors are about 0.7 of their length apart, and their nearest about 0.5.
constexpr float kMostDistance = 0.55F;
/// Two matches agree if each predicts the other's place to this share of their distance, and they turn and zoom alike
/// to this share. That leaves room for the slant of a step of about 40 degrees.
constexpr float kPlaceTolerance = 0.4F;
constexpr float kSpinTolerance = 0.5F;
/// A match's neighbourhood, as a share of the keypoints' own spread, and how many in it must agree.
constexpr float kNeighbourhood = 0.5F;
constexpr int kLeastAgreeing = 3;
/// The quick look matches this many keypoints, against this many views with a similar signature.
constexpr int kQuickKeypoints = 256;
constexpr int kQuickCandidates = 24;

/// For each keypoint of one picture, its nearest in the other. Gaps are half squared distances, which fit 16 bits.
struct NearestRows {
  explicit NearestRows(int count) : row(count), best(count, INT16_MAX), second(count, INT16_MAX) {}

  std::vector<std::int16_t> row;
  std::vector<std::int16_t> best;
  std::vector<std::int16_t> second;
};

/// Offers a row to every column, and returns its own least gap. `halves` holds half the squared norm of each column.
VANTAGE_VECTORIZE std::int16_t offer_row(std::int16_t row, std::int16_t own_half, const std::int16_t* products,
                                         std::span<const std::int16_t> halves, std::int16_t* __restrict nearest,
                                         std::int16_t* __restrict best, std::int16_t* __restrict second) {
  std::int16_t least = INT16_MAX;
  for (size_t column = 0; column < halves.size(); ++column) {
    const auto gap = static_cast<std::int16_t>(halves[column] + own_half - products[column]);
    const std::int16_t before = best[column];
    const std::int16_t runner_up = second[column];
    const std::int16_t earlier = nearest[column];
    // In this form GCC vectorises the loop.
    const std::int16_t loser = std::max(gap, before);
    least = std::min(least, gap);
    nearest[column] = loser == gap ? earlier : row;
    second[column] = std::min(runner_up, loser);
    best[column] = static_cast<std::int16_t>(gap + before - loser);
  }
  return least;
}

/// The products are made a block at a time, so that they stay in the nearest cache.
std::vector<Match> mutual_nearest(const Descriptors& a, const Descriptors& b) {
  const auto half_norm = [](const Descriptors& all, int i) {
    return static_cast<std::int16_t>((all.squared_norm(i) + 1) / 2);
  };
  const auto halves = each_of(std::views::iota(0, a.size()), [&](int column) { return half_norm(a, column); });
  std::vector<std::int16_t> products(static_cast<size_t>(Descriptors::kBlock) * a.padded_size());
  std::vector<std::int16_t> row_best(b.size());
  NearestRows nearest(a.size());
  for (int row = 0; row < b.size(); ++row) {
    const std::ptrdiff_t in_block = row % Descriptors::kBlock;
    if (in_block == 0) {
      b.multiply_block(row, a, products.data());
    }
    row_best[row] = offer_row(static_cast<std::int16_t>(row), half_norm(b, row), &products[in_block * a.padded_size()],
                              halves, nearest.row.data(), nearest.best.data(), nearest.second.data());
  }
  const auto distance_of = [](std::int16_t gap) { return std::sqrt(2 * static_cast<float>(gap)) / kDescriptorNorm; };
  std::vector<Match> matches;
  for (int column = 0; column < a.size(); ++column) {
    const int row = nearest.row[column];
    const float distance = distance_of(nearest.best[column]);
    if (nearest.best[column] == row_best[row] && distance < kMostDistance &&
        distance < kMostDistanceRatio * distance_of(nearest.second[column])) {
      matches.push_back({static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(row), distance});
      row_best[row] = -1;
    }
  }
  return matches;
}

float squared_spread(const ImageFeatures& image) {
  float squares = 0;
  for (const Keypoint& keypoint : image.keypoints) {
    squares += std::norm(keypoint.at);
  }
  return squares / static_cast<float>(image.size()) - std::norm(image.centroid());
}

/// The matches as rows of x and y in a, x and y in b, and the complex turn and zoom between the two keypoints.
using MatchFrames = Eigen::Array<float, Eigen::Dynamic, 6>;

VANTAGE_VECTORIZE int agreeing_with(const float* frames, int count, int match, float squared_reach) {
  const auto value = [&](int field, int i) { return frames[field * count + i]; };
  const float spin_x = value(4, match);
  const float spin_y = value(5, match);
  const float squared_zoom = spin_x * spin_x + spin_y * spin_y;
  int agreeing = 0;
  for (int i = 0; i < count; ++i) {
    const float x = value(0, i) - value(0, match);
    const float y = value(1, i) - value(1, match);
    const float miss_x = value(2, i) - value(2, match) - (spin_x * x - spin_y * y);
    const float miss_y = value(3, i) - value(3, match) - (spin_y * x + spin_x * y);
    const float twist_x = value(4, i) - spin_x;
    const float twist_y = value(5, i) - spin_y;
    const float apart = x * x + y * y;
    agreeing +=
        static_cast<int>(apart < squared_reach) &
        static_cast<int>(miss_x * miss_x + miss_y * miss_y < kPlaceTolerance * kPlaceTolerance * squared_zoom * apart) &
        static_cast<int>(twist_x * twist_x + twist_y * twist_y < kSpinTolerance * kSpinTolerance * squared_zoom);
  }
  return agreeing;
}

std::vector<Match> locally_consistent(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) {
  const int count = static_cast<int>(matches.size());
  MatchFrames frames(count, 6);
  for (int i = 0; i < count; ++i) {
    const Keypoint& from = a.keypoints[matches[i].a];
    const Keypoint& to = b.keypoints[matches[i].b];
    const Point spin = to.direction * std::conj(from.direction) * std::exp(to.log_size - from.log_size);
    frames.row(i) << from.at.real(), from.at.imag(), to.at.real(), to.at.imag(), spin.real(), spin.imag();
  }
  const float squared_reach = kNeighbourhood * kNeighbourhood * squared_spread(a);
  std::vector<Match> kept;
  for (int i = 0; i < count; ++i) {
    // SIFT reports a spot with two directions twice in a row, and it must count once.
    const bool twin = !kept.empty() && (a.keypoints[kept.back().a].at == a.keypoints[matches[i].a].at);
    if (!twin && agreeing_with(frames.data(), count, i, squared_reach) >= kLeastAgreeing) {
      kept.push_back(matches[i]);
    }
  }
  return kept;
}

/// The index of the first keypoint at the same spot, so that a spot with two directions joins one track.
std::uint16_t first_twin(const ImageFeatures& image, std::uint16_t keypoint) {
  while (keypoint > 0 && image.keypoints[keypoint - 1].at == image.keypoints[keypoint].at) {
    --keypoint;
  }
  return keypoint;
}

void drop_repeats(std::vector<ViewPair>& pairs) {
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

std::vector<Match> verified_matches(const SceneView& a, const SceneView& b) {
  std::vector<Match> matches = match_pictures(a.features, b.features);
  if (matches.size() < kLeastMatches) {
    return {};
  }
  const auto rays = [&](const Match& match) {
    return ray_pair(a.measurement(0, match.a), {}, b.measurement(1, match.b), {});
  };
  std::vector<RayPair> pairs = each_of(matches, rays);
  const Eigen::Matrix3d fundamental = fit_fundamental(pairs);
  std::vector<Match> kept;
  for (size_t i = 0; i < matches.size(); ++i) {
    if (pairs[i].misfit(fundamental) < kInlierDeviations * kInlierDeviations) {
      kept.push_back(matches[i]);
    }
  }
  return kept.size() < kLeastMatches ? std::vector<Match>() : kept;
}

}  // namespace

float Thumbnail::at(const Eigen::Vector2d& place) const {
  const auto split = [&](int axis, Eigen::Index size) {
    const double value = std::clamp((place[axis] - corner[axis]) / cell - 0.5, 0.0, static_cast<double>(size) - 1.001);
    return std::pair(static_cast<int>(value), static_cast<float>(value - static_cast<int>(value)));
  };
  const auto [x, right] = split(0, cells.cols());
  const auto [y, down] = split(1, cells.rows());
  return Eigen::RowVector2f(1 - down, down) * cells.block<2, 2>(y, x).cast<float>() * Eigen::Vector2f(1 - right, right);
}

Measurement SceneView::measurement(int view, int keypoint) const {
  const Keypoint& found = features.keypoints[keypoint];
  const double deviation = kLocationPixels * pixel + kLocationShare * std::exp(found.log_size);
  return {view, keypoint, {found.at.real(), found.at.imag()}, 1 / (deviation * deviation)};
}

ImageFeatures keypoints_where(const ImageFeatures& image, const std::function<bool(int)>& wanted) {
  ImageFeatures kept;
  for (int i = 0; i < image.size(); ++i) {
    if (wanted(i)) {
      kept.keypoints.push_back(image.keypoints[i]);
      kept.descriptors.push_back(image.descriptors[i]);
    }
  }
  return kept;
}

std::vector<Match> match_pictures(const ImageFeatures& a, const ImageFeatures& b) {
  if (std::min(a.size(), b.size()) < 2) {
    return {};
  }
  std::vector<Match> matches = locally_consistent(a, b, mutual_nearest(a.descriptors, b.descriptors));
  for (Match& match : matches) {
    match = {first_twin(a, match.a), first_twin(b, match.b), match.distance};
  }
  return matches;
}

int ViewGraph::add(std::vector<ViewPair> wanted) {
  drop_repeats(wanted);
  std::erase_if(wanted, [&](const ViewPair& pair) { return pair.a == pair.b || pairs_.contains(pair); });
  auto matches = parallel_map(static_cast<int>(wanted.size()),
                              [&](int i) { return verified_matches(views_[wanted[i].a], views_[wanted[i].b]); });
  int found = 0;
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (!matches[i].empty()) {
      partners_[wanted[i].a].push_back(wanted[i].b);
      partners_[wanted[i].b].push_back(wanted[i].a);
      ++found;
    }
    pairs_[wanted[i]] = std::move(matches[i]);
  }
  return found;
}

std::vector<ViewPair> ViewGraph::replace(int view, SceneView keypoints) {
  views_[view] = std::move(keypoints);
  std::vector<ViewPair> forgotten;
  for (int other = 0; other < size(); ++other) {
    if (pairs_.erase(ViewPair::of(view, other)) > 0) {
      forgotten.push_back(ViewPair::of(view, other));
      std::erase(partners_[other], view);
    }
  }
  partners_[view].clear();
  return forgotten;
}

void ViewGraph::refuse(ViewPair pair) {
  pairs_[pair].clear();
  std::erase(partners_[pair.a], pair.b);
  std::erase(partners_[pair.b], pair.a);
}

std::vector<Match> ViewGraph::matches(int from, int to) const {
  std::vector<Match> found = pairs_.at(ViewPair::of(from, to));
  if (from > to) {
    for (Match& match : found) {
      std::swap(match.a, match.b);
    }
  }
  return found;
}

int ViewGraph::match_count(int one, int other) const {
  const auto found = pairs_.find(ViewPair::of(one, other));
  return found == pairs_.end() ? 0 : static_cast<int>(found->second.size());
}

std::vector<ViewPair> ViewGraph::likely_pairs(std::span<const int> views, int count) const {
  std::vector<ImageFeatures> strongest = parallel_map(size(), [&](int view) {
    return keypoints_where(views_[view].features, [](int i) { return i < kQuickKeypoints; });
  });
  for (ImageFeatures& image : strongest) {
    if (image.size() == 0) {
      image.descriptors.push_back({});  // A signature needs one.
    }
  }
  const auto candidates = Signatures(strongest).nearest(std::max(count, kQuickCandidates));
  std::vector<ViewPair> tried;
  for (const int view : views) {
    for (const int other : candidates[view]) {
      tried.push_back(ViewPair::of(view, other));
    }
  }
  drop_repeats(tried);
  const auto counts = parallel_map(static_cast<int>(tried.size()), [&](int i) {
    return match_pictures(strongest[tried[i].a], strongest[tried[i].b]).size();
  });
  std::vector<ViewPair> pairs;
  for (const int view : views) {
    std::vector<ViewPair> own = each_of(candidates[view], [&](int other) { return ViewPair::of(view, other); });
    std::ranges::stable_sort(own, std::greater(), [&](ViewPair pair) {
      return counts[std::ranges::lower_bound(tried, pair) - tried.begin()];
    });
    std::ranges::copy(own | std::views::take(count), std::back_inserter(pairs));
  }
  return pairs;
}

}  // namespace vantage
