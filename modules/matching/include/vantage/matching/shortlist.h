#pragma once

#include <span>
#include <vector>

#include "vantage/matching/sketch.h"

namespace vantage {

/// Sums up a view in one unit vector, whatever its roll: how well each of some fixed descriptors is found in it.
class Signatures {
 public:
  /// The fixed descriptors are drawn evenly from the sketches.
  explicit Signatures(std::span<const Sketch> sketches);

  /// For each view the `count` others most like it, best first.
  [[nodiscard]] std::vector<std::vector<int>> nearest(int count) const;
  /// The same for a picture that is not among the views.
  [[nodiscard]] std::vector<int> nearest(const Sketch& sketch, int count) const;

  /// `count` views, rising, that are as unlike each other as can be.
  [[nodiscard]] std::vector<int> spread(int count) const;

 private:
  [[nodiscard]] Eigen::VectorXf responses(const Sketch& sketch) const;

  Descriptors words_;
  Eigen::VectorXf mean_;
  Eigen::MatrixXf signatures_;  ///< One column per view.
};

}  // namespace vantage
