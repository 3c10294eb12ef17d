#include "sections.h"

namespace vantage {

void general_keys(Schema& schema, Config& config) {
  schema.add("images", config.images, "The folder of photographs");
  schema.add("dataset", config.dataset,
             "A pulled data set to read when no folder is named; see `vantage datasets list`");
  schema.add("out", config.out, "The folder for the results: new, empty or an earlier result");
  schema.add("seed", config.seed, "Starts every random choice, so that a run can be repeated");
}

}  // namespace vantage
