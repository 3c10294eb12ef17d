#include <iostream>

#include "commands.h"
#include "vantage/config/config.h"

namespace vantage {

Command config_command() {
  return {
      .name = "config",
      .summary = "Print every setting with its comment and value",
      .examples = {"vantage config > my.yaml", "vantage config my.yaml --set seed=7"},
      .parameters = {{.name = "CONFIG", .help = "A YAML config to check and apply"}},
      .run =
          [](const Arguments& /*arguments*/, const Config& config) {
            std::cout << config_text(config);
            return kExitDone;
          },
  };
}

}  // namespace vantage
