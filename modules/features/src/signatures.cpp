#include "vantage/features/signatures.h"

#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

constexpr int kSignatureLength = 768;

}  // namespace

Signatures::Signatures(std::span<const ImageFeatures> images, std::span<const int> views)
    : signatures_(Eigen::MatrixXf::Zero(kSignatureLength, std::ssize(images))) {
  for (int word = 0; word < kSignatureLength; ++word) {
    const ImageFeatures& image = images[views[word * views.size() / kSignatureLength]];
    // The stronger half lasts over more views. The prime stride scatters the choice.
    words_.push_back(image.descriptors[word * 7919 % ((image.size() + 1) / 2)]);
  }
  parallel_for(static_cast<int>(views.size()), [&](int i) { signatures_.col(views[i]) = responses(images[views[i]]); });
  mean_ = signatures_.rowwise().sum() / static_cast<float>(views.size());
  for (const int view : views) {
    signatures_.col(view) = (signatures_.col(view) - mean_).normalized();
  }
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

std::vector<int> Signatures::nearest(int view, std::span<const int> among, int count) const {
  return best_of(those_of(among, [&](int other) { return other != view; }), count,
                 [&](int other) { return signatures_.col(other).dot(signatures_.col(view)); });
}

std::vector<int> Signatures::nearest(const ImageFeatures& image, std::span<const int> among, int count) const {
  const Eigen::VectorXf own = responses(image) - mean_;
  return best_of(among, count, [&](int other) { return signatures_.col(other).dot(own); });
}

std::vector<int> Signatures::spread(std::span<const int> among, int count) const {
  if (std::ssize(among) <= count) {
    return {among.begin(), among.end()};
  }
  std::vector<int> views;
  std::vector<float> likeness(among.size(), -1);  // To the most alike of `views`.
  while (std::ssize(views) < count) {
    const auto next = std::ranges::min_element(likeness);
    views.push_back(among[next - likeness.begin()]);
    *next = 2;
    for (size_t i = 0; i < among.size(); ++i) {
      likeness[i] = std::max(likeness[i], signatures_.col(among[i]).dot(signatures_.col(views.back())));
    }
  }
  std::ranges::sort(views);
  return views;
}

}  // namespace vantage
