#include "vantage/features/vocabulary.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "vantage/core/parallel.h"
#include "vantage/core/random.h"
#include "vantage/core/vectorize.h"

namespace vantage {
namespace {

/// Lloyd's iteration has all but settled after this many rounds.
constexpr int kLloydRounds = 10;
/// The distance between unit descriptors up to which a keypoint detects a track's word with no match to vouch for it.
constexpr float kWordReach = 0.25F;

/// No two unit descriptors lie further apart.
constexpr float kAnyReach = 2;

/// The nearest word, or -1 if its squared distance, less the descriptor's own squared length, is not below `limit`.
VANTAGE_VECTORIZE int nearest_in_row(const std::int16_t* products, const Descriptors& words, int limit) {
  const int* norms = words.squared_norms().data();
  const int count = words.size();
  int least = INT_MAX;
  for (int word = 0; word < count; ++word) {
    least = std::min(least, norms[word] - 2 * products[word]);
  }
  if (least >= limit) {
    return -1;
  }
  int word = 0;
  while (norms[word] - 2 * products[word] != least) {
    ++word;
  }
  return word;
}

/// For each descriptor the nearest word within `reach`, or -1.
std::vector<int> nearest_words(const Descriptors& descriptors, const Descriptors& words, float reach) {
  const auto limit = static_cast<int>(std::ceil(std::pow(kDescriptorNorm * reach, 2)));
  std::vector<std::int16_t> block(Descriptors::kBlock * words.padded_size());
  std::vector<int> nearest(descriptors.size());
  for (int row = 0; row < descriptors.size(); ++row) {
    if (row % Descriptors::kBlock == 0) {
      descriptors.multiply_block(row, words, block.data());
    }
    nearest[row] = nearest_in_row(block.data() + row % Descriptors::kBlock * words.padded_size(), words,
                                  limit - descriptors.squared_norm(row));
  }
  return nearest;
}

/// The mean descriptor of each word's keypoints; zero for a word that has none.
Descriptors word_means(std::span<const ImageFeatures> images, std::span<const KeypointFeatures> detected, int words) {
  using Column = Eigen::Array<std::uint8_t, kDescriptorLength, 1>;
  Eigen::Array<int, kDescriptorLength, Eigen::Dynamic> sums = Eigen::ArrayXXi::Zero(kDescriptorLength, words);
  std::vector<int> members(words);
  for (size_t view = 0; view < images.size(); ++view) {
    for (int keypoint = 0; keypoint < std::ssize(detected[view]); ++keypoint) {
      if (const int word = detected[view][keypoint]; word >= 0) {
        sums.col(word) += Column::Map(images[view].descriptors[keypoint].data()).cast<int>();
        ++members[word];
      }
    }
  }
  Descriptors means;
  for (int word = 0; word < words; ++word) {
    Descriptor mean;
    Column::Map(mean.data()) = (sums.col(word).cast<float>() / std::max(1, members[word]) + 0.5F).cast<std::uint8_t>();
    means.push_back(mean);
  }
  return means;
}

/// The k-means++ start: each centre is drawn in proportion to its squared distance from those before.
Descriptors spread_centres(std::span<const ImageFeatures> images, std::span<const int> views, int count,
                           std::uint64_t seed) {
  std::vector<Descriptor> all;
  for (const int view : views) {
    for (int keypoint = 0; keypoint < images[view].size(); ++keypoint) {
      all.push_back(images[view].descriptors[keypoint]);
    }
  }
  count = count > 0 ? count : std::min(static_cast<int>(all.size()) / 3, kMaxKeypoints);
  Random random(seed);
  std::vector<int> distances(all.size(), kDescriptorLength * UINT8_MAX * UINT8_MAX);
  Descriptors centres;
  while (centres.size() < count && std::ranges::max(distances) > 0) {
    const Descriptor& centre =
        all[std::discrete_distribution<int>(distances.begin(), distances.end())(random.engine())];
    centres.push_back(centre);
    for (size_t i = 0; i < all.size(); ++i) {
      distances[i] = std::min(distances[i], squared_distance(all[i], centre));
    }
  }
  return centres;
}

}  // namespace

Vocabulary::Vocabulary(std::span<const ImageFeatures> images, std::span<const KeypointFeatures> detected, int words)
    : descriptors_(word_means(images, detected, words)) {}

KeypointFeatures Vocabulary::detect(const ImageFeatures& image, KeypointFeatures known) const {
  known.resize(image.size(), -1);
  std::vector<char> taken(size());
  std::vector<int> free_keypoints;
  Descriptors free_descriptors;
  for (int keypoint = 0; keypoint < image.size(); ++keypoint) {
    if (known[keypoint] >= 0) {
      taken[known[keypoint]] = 1;
    } else {
      free_keypoints.push_back(keypoint);
      free_descriptors.push_back(image.descriptors[keypoint]);
    }
  }
  for (int i = 0;
       const int word : nearest_words(free_descriptors, descriptors_, words_are_points_ ? kWordReach : kAnyReach)) {
    known[free_keypoints[i++]] = word >= 0 && std::exchange(taken[word], 1) == 0 ? word : -1;
  }
  return known;
}

Words cluster_words(std::span<const ImageFeatures> images, std::span<const int> views, int count, std::uint64_t seed) {
  Descriptors centres = spread_centres(images, views, count, seed);
  std::vector<KeypointFeatures> members(images.size());
  for (int round = 0; round < kLloydRounds; ++round) {
    parallel_for(static_cast<int>(views.size()),
                 [&](int i) { members[views[i]] = nearest_words(images[views[i]].descriptors, centres, kAnyReach); });
    centres = word_means(images, members, centres.size());
  }
  Words words{Vocabulary(std::move(centres)), std::move(members)};
  parallel_for(static_cast<int>(views.size()),
               [&](int i) { words.detected[views[i]] = words.vocabulary.detect(images[views[i]]); });
  return words;
}

Words words_of_tracks(std::span<const ImageFeatures> images, std::span<const int> views,
                      std::span<const Track> tracks) {
  std::vector<KeypointFeatures> detected(images.size());
  for (const int view : views) {
    detected[view].assign(images[view].size(), -1);
  }
  for (int word = 0; word < std::ssize(tracks); ++word) {
    for (const auto [view, keypoint] : tracks[word]) {
      if (!detected[view].empty()) {
        detected[view][keypoint] = word;
      }
    }
  }
  Vocabulary vocabulary(images, detected, static_cast<int>(tracks.size()));
  parallel_for(static_cast<int>(views.size()),
               [&](int i) { detected[views[i]] = vocabulary.detect(images[views[i]], std::move(detected[views[i]])); });
  return {std::move(vocabulary), std::move(detected)};
}

std::vector<std::vector<int>> sightings_of(std::span<const KeypointFeatures> pictures, int words) {
  std::vector<std::vector<int>> sightings(words);
  for (int picture = 0; picture < std::ssize(pictures); ++picture) {
    for (const int word : pictures[picture]) {
      if (word >= 0) {
        sightings[word].push_back(picture);
      }
    }
  }
  return sightings;
}

}  // namespace vantage
