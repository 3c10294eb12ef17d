#include "vantage/config/config.h"

#include <gtest/gtest.h>

#include "vantage/io/files.h"

namespace vantage {

TEST(ShippedConfig, DefaultYamlEqualsTheBuiltInDefaults) {
  EXPECT_EQ(read_file(CONFIG_FOLDER "/default.yaml"), config_text({}))
      << "regenerate it: build/vantage config > config/default.yaml";
  EXPECT_EQ(config_text(read_config(CONFIG_FOLDER "/default.yaml")), config_text({}));
}

TEST(ShippedConfig, EveryFileLoads) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(CONFIG_FOLDER)) {
    if (entry.path().extension() == ".yaml") {
      EXPECT_NO_THROW(read_config(entry.path())) << entry.path();
    }
  }
}

}  // namespace vantage
