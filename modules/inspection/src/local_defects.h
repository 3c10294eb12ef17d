#pragma once

#include <span>

#include "texture.h"
#include "vantage/inspection/pixel_check.h"

namespace vantage {

/// The scores of a query view's places. The maps are empty if it shares too few points with its reference views.
struct LocalScores {
  FaultMap smudged;
  FaultMap foreign;
};

LocalScores score_places(const ModelTextures& textures, std::span<const int> references, const QueryView& query,
                         const Texture& texture);

}  // namespace vantage
