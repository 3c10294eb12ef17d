#pragma once

#include "vantage/config/config.h"
#include "vantage/settings/schema.h"

namespace vantage {

// Each declares the keys of one part of the config, in the file of the same name.
void capture_keys(Schema& schema, Config& config);
void coil_keys(Schema& schema, Config& config);
void general_keys(Schema& schema, Config& config);
void gesture_keys(Schema& schema, Config& config);
void matrix_keys(Schema& schema, Config& config);

}  // namespace vantage
