#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "vantage/features/image_features.h"

namespace vantage {

/// Sums up a view in one unit vector, whatever its roll: how well each of some fixed descriptors is found in it.
class Signatures {
 public:
  /// For the given views, of which there must be one, each with a keypoint. The fixed descriptors are drawn from them.
  Signatures(std::span<const ImageFeatures> images, std::span<const int> views);

  /// The `count` views of `among` that are most like one of the views, best first and without itself.
  [[nodiscard]] std::vector<int> nearest(int view, std::span<const int> among, int count) const;
  /// The same for any picture.
  [[nodiscard]] std::vector<int> nearest(const ImageFeatures& image, std::span<const int> among, int count) const;
  /// At most `count` views of `among`, rising, that are as unlike each other as can be.
  [[nodiscard]] std::vector<int> spread(std::span<const int> among, int count) const;

 private:
  [[nodiscard]] Eigen::VectorXf responses(const ImageFeatures& image) const;

  Descriptors words_;
  Eigen::VectorXf mean_;
  Eigen::MatrixXf signatures_;  ///< One column per image.
};

}  // namespace vantage
