#pragma once

#include <string>
#include <vector>

#include "feature_case.h"
#include "vantage/experiments/coil/options.h"
#include "vantage/images/listing.h"
#include "vantage/pipeline/config.h"
#include "vantage/results/result.h"

namespace vantage {

/// One way to run the protocol.
struct Variant {
  std::string name;
  std::string settings;  ///< What sets it apart, for people.
  Config config;
  bool follows_paper = false;  ///< Whether it starts from the config of the paper's method.
};

/// Our version of the paper's method, the default, and then each change. A change that cannot be read is an InputError.
std::vector<Variant> variants_of(const Config& config, const CoilOptions& coil,
                                 const std::filesystem::path& paper_config);
inline constexpr int kPaperVariant = 0;
inline constexpr int kDefaultVariant = 1;

/// One object under one variant.
struct CoilTrial {
  int views = 0;
  int placed = 0;
  int in_order = 0;  ///< The most views that stand in their true cyclic order, read in either direction.
  std::optional<double> mean_degrees;
  std::string refusal;  ///< Why there is no model, if the images gave too few keypoints.
  FlagCounts flags;
  Result result;

  [[nodiscard]] bool exact() const { return in_order == views; }
};

/// Builds a model from some of the object's views and places them all in it.
CoilTrial run_protocol(const std::vector<ImageFile>& files, int object, const Config& config, const CoilOptions& coil);

/// Chance: the same views, evenly spaced in a random order. Each `draw` is another order.
CoilTrial shuffled_trial(const std::vector<ImageFile>& files, int object, const Config& config, int draw);

}  // namespace vantage
