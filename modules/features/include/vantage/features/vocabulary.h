#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vantage/features/tracks.h"

namespace vantage {

/// For each keypoint of a picture, the word that it is a detection of, or -1. No word occurs twice.
using KeypointFeatures = std::vector<int>;

/// The words that every image is tested for. Each is one feature of the visibility model.
class Vocabulary {
 public:
  Vocabulary() = default;

  /// The paper's kind (section 6): centres of clusters. Every keypoint detects its nearest centre.
  explicit Vocabulary(Descriptors centres) : descriptors_(std::move(centres)), words_are_points_(false) {}

  /// Our kind: each word is the track of one surface point, as `detected` gives it for each image.
  Vocabulary(std::span<const ImageFeatures> images, std::span<const KeypointFeatures> detected, int words);

  [[nodiscard]] int size() const { return descriptors_.size(); }
  [[nodiscard]] const Descriptors& descriptors() const { return descriptors_; }
  /// Whether two detections of a word show the same point of the surface, and not merely a similar pattern.
  [[nodiscard]] bool words_are_points() const { return words_are_points_; }

  /// Tests an image for every word. `known` may hold what matching has already found, which is kept.
  [[nodiscard]] KeypointFeatures detect(const ImageFeatures& image, KeypointFeatures known = {}) const;

 private:
  Descriptors descriptors_;
  bool words_are_points_ = true;
};

/// A vocabulary, with what it detects in each image.
struct Words {
  Vocabulary vocabulary;
  std::vector<KeypointFeatures> detected;
};

/// At most `count` words by k-means on the given views, which is the paper's way. With 0 there is one word for three
/// keypoints, which lasts for two to four views as a point of the surface does.
Words cluster_words(std::span<const ImageFeatures> images, std::span<const int> views, int count, std::uint64_t seed);

/// One word for each track. The views' other keypoints are then tested for every word.
Words words_of_tracks(std::span<const ImageFeatures> images, std::span<const int> views, std::span<const Track> tracks);

/// Per word, the pictures that detect it: the columns of the visibility matrix.
std::vector<std::vector<int>> sightings_of(std::span<const KeypointFeatures> pictures, int words);

}  // namespace vantage
