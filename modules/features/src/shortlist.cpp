#include "vantage/features/shortlist.h"

#include <algorithm>

#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

constexpr int kSignatureLength = 768;

std::vector<int> likeliest(const Eigen::VectorXf& likeness, int count, int skipped) {
  std::vector<int> views = all_indices(static_cast<int>(likeness.size()));
  std::erase(views, skipped);
  count = std::min(count, static_cast<int>(views.size()));
  std::ranges::partial_sort(views, views.begin() + count, {},
                            [&](int view) { return std::pair(-likeness[view], view); });
  return {views.begin(), views.begin() + count};
}

}  // namespace

Signatures::Signatures(std::span<const ImageFeatures> images) {
  const int views = static_cast<int>(images.size());
  for (int word = 0; word < kSignatureLength; ++word) {
    const ImageFeatures& image = images[word * views / kSignatureLength];
    // The stronger half lasts over more views. The prime stride scatters the choice.
    words_.push_back(image.descriptors[word * 7919 % ((image.size() + 1) / 2)]);
  }
  signatures_.resize(kSignatureLength, views);
  parallel_for(views, [&](int view) { signatures_.col(view) = responses(images[view]); });
  mean_ = signatures_.rowwise().mean();
  for (auto signature : signatures_.colwise()) {
    signature = (signature - mean_).normalized();
  }
}

std::vector<int> Signatures::spread(int count) const {
  std::vector<int> views;
  Eigen::VectorXf likeness = Eigen::VectorXf::Constant(signatures_.cols(), -1);  // To the most alike of `views`.
  while (std::ssize(views) < std::min<Eigen::Index>(count, likeness.size())) {
    likeness.minCoeff(&views.emplace_back());
    likeness = likeness.cwiseMax(signatures_.transpose() * signatures_.col(views.back()));
    likeness[views.back()] = 2;
  }
  std::ranges::sort(views);
  return views;
}

Eigen::VectorXf Signatures::responses(const ImageFeatures& image) const {
  using Row = Eigen::Array<std::int16_t, kSignatureLength, 1>;
  const DotProducts products(image.descriptors, words_);
  Row best = Row::Zero();
  for (int row = 0; row < image.size(); ++row) {
    best = best.max(Eigen::Map<const Row>(products.row(row)));
  }
  const Eigen::ArrayXf distances = (2 - 2 * best.cast<float>() / (kDescriptorNorm * kDescriptorNorm)).max(0).sqrt();
  // A word is found perfectly in the view that it came from, which says nothing about the others.
  const Eigen::ArrayXf found = (0.6F - distances.max(0.2F)).max(0);
  return found.matrix().normalized();
}

std::vector<std::vector<int>> Signatures::nearest(int count) const {
  constexpr int kBatch = 64;
  const int views = static_cast<int>(signatures_.cols());
  std::vector<std::vector<int>> lists(views);
  parallel_for((views + kBatch - 1) / kBatch, [&](int batch) {
    const int first = batch * kBatch;
    const Eigen::MatrixXf likeness =
        signatures_.transpose() * signatures_.middleCols(first, std::min(kBatch, views - first));
    for (int k = 0; k < likeness.cols(); ++k) {
      lists[first + k] = likeliest(likeness.col(k), count, first + k);
    }
  });
  return lists;
}

std::vector<int> Signatures::nearest(const ImageFeatures& image, int count) const {
  return likeliest(signatures_.transpose() * (responses(image) - mean_), count, -1);
}

}  // namespace vantage
