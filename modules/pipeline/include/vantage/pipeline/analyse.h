#pragma once

#include <span>

#include "vantage/images/listing.h"
#include "vantage/pipeline/config.h"
#include "vantage/results/object_model.h"
#include "vantage/results/result.h"

namespace vantage {

struct Analysis {
  Result result;
  ObjectModel model;
};

/// Recovers the viewpoints of one object's photographs. Fewer than three usable ones are an InputError.
Analysis analyse_capture(std::span<const ImageFile> pictures, const Config& config);

/// Places each photograph on its own in a model's frame (section 6).
Result place_images(const ObjectModel& model, std::span<const ImageFile> pictures);

}  // namespace vantage
