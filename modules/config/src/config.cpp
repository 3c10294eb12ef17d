#include "vantage/config/config.h"

#include "sections.h"
#include "vantage/core/error.h"
#include "vantage/datasets/dataset.h"
#include "vantage/settings/yaml.h"

namespace vantage {

Schema schema_of(Config& config) {
  Schema schema;
  general_keys(schema, config);
  capture_keys(schema, config);
  coil_keys(schema, config);
  matrix_keys(schema, config);
  gesture_keys(schema, config);
  return schema;
}

Config read_config(const std::filesystem::path& file) {
  Config config;
  load_yaml(schema_of(config), file);
  return config;
}

std::filesystem::path image_folder(const Config& config) {
  if (config.images.empty() && config.dataset.empty()) {
    throw InputError("no images are named; give --images DIR");
  }
  return config.images.empty() ? dataset_folder(config.dataset) : config.images;
}

FitOptions seeded_fit(const Config& config) {
  FitOptions options = config.fit;
  options.seed = config.seed;
  return options;
}

std::string config_text(Config config) {
  return "# Vantage settings. A config of your own needs only the keys that it changes. Paths are relative to it.\n\n" +
         dump_yaml(schema_of(config));
}

}  // namespace vantage
