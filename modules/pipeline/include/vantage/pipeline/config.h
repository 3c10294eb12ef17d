#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "vantage/detection/options.h"
#include "vantage/pipeline/capture_options.h"
#include "vantage/viewpoints/order_options.h"
#include "vantage/visibility/fit_options.h"

namespace vantage {

class Schema;

/// The settings of the photo pipeline and of the matrix jobs. Each section is the options struct of its stage, whose
/// initialisers are the defaults.
struct Config {
  std::filesystem::path images;
  std::string dataset;
  std::filesystem::path out;
  std::uint64_t seed = 1;
  CaptureOptions capture;
  FeatureOptions features;
  OrderOptions order;
  FitOptions fit;
};

/// The keys, bound to the fields of `config`.
Schema schema_of(Config& config);

/// The defaults, overridden by a YAML file.
Config read_config(const std::filesystem::path& file);

/// `images`, or else the folder of `dataset`. Having neither is an InputError.
std::filesystem::path image_folder(const Config& config);

/// `fit`, with the seed of the whole config.
FitOptions seeded_fit(const Config& config);

/// Every key with its comment and value, as YAML.
std::string config_text(Config config);
std::string config_text(const Schema& schema);

}  // namespace vantage
