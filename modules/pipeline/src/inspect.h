#pragma once

#include <span>
#include <vector>

#include "vantage/detection/image_set.h"
#include "vantage/inspection/pixel_check.h"

namespace vantage {

/// An image's working copy in grey.
cv::Mat grey_of(const Image& image);
/// The same in colour at about a quarter of that size, which is enough for its colours.
cv::Mat colours_of(const Image& image);

/// What inspecting the placed photographs showed, by rank.
struct Findings {
  std::vector<QueryView> queries;
  std::vector<PixelCheck> checks;
};

/// Compares each photograph's pixels with those of the model's views beside it.
/// `model_views` gives per image the model's view that is that very picture, or -1.
Findings find_defects(const ObjectModel& model, const ImageSet& set, const Solution& placed,
                      std::span<const int> model_views);

}  // namespace vantage
