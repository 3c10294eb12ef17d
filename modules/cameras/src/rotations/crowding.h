#pragma once

#include "vantage/cameras/frame.h"
#include "vantage/cameras/rotation_graph.h"

namespace vantage {

/// A fold explains the matches between look-alike sides too, so crowding counts this many times what it explains.
inline constexpr double kCrowdingPrice = 6;

/// A layout that is folded in two explains the matches as well as the true one, but it lays views that look different
/// on top of each other. This prices that.
class Crowding {
 public:
  /// Views are counted by their place among the graph's. Pairs that it lacks count as alike by chance alone.
  Crowding(const ViewGraph& graph, double chance);

  /// 0 unless the two views are much nearer than they look; `cosine` is that of the angle between them.
  [[nodiscard]] double of_pair(int a, int b, double cosine) const {
    return cosine > widest_cosine_ ? price(a, b, cosine) : 0;
  }
  /// The mean over the pairs that lie near each other.
  [[nodiscard]] double of_layout(std::span<const Eigen::Matrix3d> rotations) const;

 private:
  [[nodiscard]] double price(int a, int b, double cosine) const;

  Eigen::MatrixXd least_angles_;
  double widest_cosine_;
};

}  // namespace vantage
