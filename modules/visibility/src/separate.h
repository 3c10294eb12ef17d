#pragma once

#include <optional>

#include "vantage/visibility/model.h"

namespace vantage {

/// Tries to turn a model on the sphere that is wrong in a few entries into a perfect one. The last errors need many
/// viewpoints and features to move together, which a count of errors cannot guide but their depth can.
std::optional<VisibilityModel> separate(VisibilityModel model, const SignMatrix& matrix);

}  // namespace vantage
