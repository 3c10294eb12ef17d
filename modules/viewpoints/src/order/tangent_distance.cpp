#include "tangent_distance.h"

#include <Eigen/LU>

#include "vantage/features/image_features.h"

namespace vantage {

float tangent_distance(const Eigen::VectorXf& a, const Eigen::VectorXf& b) {
  constexpr float kLeastDistance = 0.01F;  // Keeps the logarithm finite for equal pictures.
  const int channels = static_cast<int>(a.size()) / (kGridCells * kGridCells);
  const int row = channels * kGridCells;
  const Eigen::VectorXf mean = a + b;
  const Eigen::VectorXf difference = a - b;
  // How each value changes as the frame moves right, moves down, and zooms.
  Eigen::Matrix<float, Eigen::Dynamic, 3> tangents(a.size(), 3);
  for (int y = 0, at = 0; y < kGridCells; ++y) {
    const int up = y > 0 ? row : 0;
    const int down = y + 1 < kGridCells ? row : 0;
    for (int x = 0; x < kGridCells; ++x) {
      const int left = x > 0 ? channels : 0;
      const int right = x + 1 < kGridCells ? channels : 0;
      for (int channel = 0; channel < channels; ++channel, ++at) {
        const float across = mean[at + right] - mean[at - left];
        const float along = mean[at + down] - mean[at - up];
        tangents.row(at) << across, along, across * static_cast<float>(x) + along * static_cast<float>(y);
      }
    }
  }
  const Eigen::Matrix3d gram =
      tangents.transpose().lazyProduct(tangents).cast<double>() + 1e-4 * Eigen::Matrix3d::Identity();
  const Eigen::Vector3d overlap = tangents.transpose().lazyProduct(difference).cast<double>();
  const double explained = overlap.dot(gram.inverse() * overlap);
  return kLeastDistance + static_cast<float>(std::sqrt(std::max(0.0, difference.squaredNorm() - explained)));
}

}  // namespace vantage
