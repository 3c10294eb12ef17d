#include "vantage/visibility/fit_features.h"

#include <algorithm>

#include "arc_fitter.h"
#include "disc_fitter.h"
#include "vantage/core/parallel.h"

namespace vantage {
namespace {

/// Each batch works on a copy of the fitter, whose scratch space then serves many features.
template <typename Fitter>
std::vector<HalfSpace> fit_in_batches(const Fitter& prototype, const Sightings& sightings) {
  constexpr int kBatch = 256;
  const auto count = static_cast<int>(sightings.size());
  std::vector<HalfSpace> features(count, HalfSpace::nowhere());
  parallel_for((count + kBatch - 1) / kBatch, [&](int batch) {
    Fitter fitter = prototype;
    for (int j = batch * kBatch; j < std::min(count, (batch + 1) * kBatch); ++j) {
      if (!sightings[j].empty()) {
        features[j] = fitter.fit(sightings[j]);
      }
    }
  });
  return features;
}

}  // namespace

std::vector<HalfSpace> fit_features(Space space, std::span<const Viewpoint> viewpoints, const Sightings& sightings,
                                    double miss_price) {
  return space == Space::kCircle ? fit_in_batches(ArcFitter(viewpoints, miss_price), sightings)
                                 : fit_in_batches(DiscFitter(viewpoints, miss_price), sightings);
}

}  // namespace vantage
