#include "vantage/features/words.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace vantage {

Descriptors cluster_words(std::span<const Sketch> sketches, int count, std::uint64_t seed) {
  constexpr int kMostClustered = 20'000;
  constexpr int kRounds = 10;
  const int per_view = std::max(1, kMostClustered / static_cast<int>(sketches.size()));
  cv::Mat samples;
  for (const Sketch& sketch : sketches) {
    for (int i = 0; i < std::min(per_view, sketch.size()); ++i) {
      Descriptor descriptor = sketch.descriptors[i];
      samples.push_back(cv::Mat(1, kDescriptorLength, CV_8U, descriptor.data()));
    }
  }
  samples.convertTo(samples, CV_32F);
  cv::Mat labels;
  cv::Mat centres;
  cv::theRNG() = cv::RNG(seed);  // k-means has no seed of its own.
  cv::kmeans(samples, std::min(count, samples.rows), labels, {cv::TermCriteria::COUNT, kRounds, 0}, 1,
             cv::KMEANS_PP_CENTERS, centres);
  centres.convertTo(centres, CV_8U);
  Descriptors words;
  for (int row = 0; row < centres.rows; ++row) {
    Descriptor word;
    std::copy_n(centres.ptr(row), kDescriptorLength, word.begin());
    words.push_back(word);
  }
  return words;
}

std::vector<int> assign_words(const Sketch& sketch, const Descriptors& words) {
  const DotProducts products(sketch.descriptors, words);
  std::vector<char> taken(words.size());
  std::vector<int> assigned(sketch.size(), -1);
  for (int keypoint = 0; keypoint < sketch.size(); ++keypoint) {
    const auto distance = [&](int word) { return words.squared_norm(word) - 2 * products.row(keypoint)[word]; };
    int nearest = 0;
    for (int word = 1; word < words.size(); ++word) {
      nearest = distance(word) < distance(nearest) ? word : nearest;
    }
    if (taken[nearest] == 0) {
      taken[nearest] = 1;
      assigned[keypoint] = nearest;
    }
  }
  return assigned;
}

}  // namespace vantage
