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

  /// The `count` views most like the given one, best first.
  [[nodiscard]] std::vector<int> nearest(int view, int count) const;
  /// The same for a picture that is not among the views.
  [[nodiscard]] std::vector<int> nearest(const Sketch& sketch, int count) const;

 private:
  [[nodiscard]] Eigen::VectorXf responses(const Sketch& sketch) const;
  [[nodiscard]] std::vector<int> best(const Eigen::VectorXf& signature, int count, int skipped) const;

  Descriptors words_;
  Eigen::VectorXf mean_;
  Eigen::MatrixXf signatures_;  ///< One column per view.
};

}  // namespace vantage
