#pragma once

#include <cstdint>
#include <vector>

#include "vantage/correspondence/observation.h"

namespace vantage {

struct UnlabelledOptions {
  /// One mixture of each size is fitted to every class, and they are averaged.
  std::vector<int> sizes = {1};
  double tail = 4;
  int iterations = 4;
  /// Every variance is drawn towards `spread` squared, as if by `prior_samples` samples, and never under `floor`'s.
  double spread = 0.2;
  double prior_samples = 3;
  double floor = 0.02;
  std::uint64_t seed = 1;
};

/// Fits diagonal bases, with a presence for every slot, to observations whose correspondence is a hidden variable.
/// Each round of EM gives every basis its best assignment of every observation, within the observation's prior.
/// All bases descend from one that is fitted to all classes, so that a slot tends to mean the same in each.
GbfNetwork train_unlabelled(const std::vector<std::vector<Observation>>& classes, const FeatureLayout& layout,
                            const UnlabelledOptions& options);

}  // namespace vantage
