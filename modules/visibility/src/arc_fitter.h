#pragma once

#include <span>
#include <vector>

#include "vantage/visibility/model.h"

namespace vantage {

/// The best arc for fixed viewpoints on the circle, as a maximum circular subarray over the sightings alone.
class ArcFitter {
 public:
  ArcFitter(std::span<const Viewpoint> viewpoints, double miss_price);

  /// `seen_by` is not empty.
  HalfSpace fit(std::span<const int> seen_by);

 private:
  /// A station with sightings. `before` and `after` are the gain summed from angle 0 up to it, and through it.
  struct Step {
    int station;
    double before;
    double after;
  };

  void gather_steps(std::span<const int> seen_by);
  [[nodiscard]] HalfSpace arc_through(int first, int last) const;

  double miss_price_;
  // A station is a set of viewpoints at one angle. Stations are numbered anticlockwise.
  std::vector<int> station_of_;
  std::vector<int> views_before_;        ///< Per station, and once more for the total.
  std::vector<double> border_;           ///< The angle midway between a station and the one before.
  std::vector<std::uint64_t> occupied_;  ///< Bits that sort the sightings by station.
  std::vector<int> hits_at_;
  std::vector<Step> steps_;
};

}  // namespace vantage
