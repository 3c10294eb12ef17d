#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "vantage/visibility/model.h"

namespace vantage {

/// A good disc for fixed viewpoints on the sphere. The best radius about a centre is exact; the centre starts amid
/// the sightings and is then pushed by the views near the rim.
class DiscFitter {
 public:
  DiscFitter(std::span<const Viewpoint> viewpoints, double miss_price);

  /// `seen_by` is not empty.
  HalfSpace fit(std::span<const int> seen_by);

 private:
  struct Disc {
    Eigen::Vector3f centre;
    float threshold;
    float gain;  ///< Sightings inside, less the price of the misses inside.
  };

  [[nodiscard]] Eigen::Vector3f middle_of(std::span<const int> seen_by, const Disc& within) const;
  [[nodiscard]] Eigen::Vector3f densest_of(std::span<const int> seen_by) const;
  Disc best_about(const Eigen::Vector3f& centre, std::span<const int> seen_by);
  Eigen::Vector3f push_rim(const Disc& start);
  void measure_heights(const Eigen::Vector3f& centre);

  float miss_price_;
  Eigen::Array<float, Eigen::Dynamic, 3> points_;
  Eigen::ArrayXf worth_;    ///< Per view: what it adds to the gain of a disc that holds it.
  Eigen::ArrayXf heights_;  ///< Per view: its dot product with the last centre.
  std::vector<float> levels_;
  std::vector<float> worth_above_;
  std::vector<int> nearby_;
  Eigen::Array<float, Eigen::Dynamic, 4> rim_;  ///< x, y, z and worth of the views near the rim.
};

}  // namespace vantage
