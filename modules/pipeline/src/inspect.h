#pragma once

#include <span>
#include <vector>

#include "vantage/detection/image_set.h"
#include "vantage/inspection/disagreements.h"

namespace vantage {

/// An image's working copy in grey.
cv::Mat grey_of(const Image& image);
/// The same in colour at about a quarter of that size, which is enough for its colours.
cv::Mat colours_of(const Image& image);

/// What inspecting the placed photographs showed, by rank.
struct Findings {
  std::vector<QueryView> queries;
  std::vector<PixelCheck> checks;
  std::vector<std::vector<Disagreement>> disagreements;
};

/// Compares each photograph's pixels with those of the model's views beside it. Leaves the disagreements empty.
/// `model_views` gives per image the model's view that is that very picture, or -1.
Findings find_defects(const ObjectModel& model, const ImageSet& set, const Solution& placed,
                      std::span<const int> model_views);

/// Gives the model back the features that a defect in one of its own photographs hid, and says so in the log.
void restore_features(ObjectModel& model, Findings& findings);

/// Lists the detections that contradict the model, with those in a defect first.
void find_errors(const ObjectModel& model, Findings& findings);

}  // namespace vantage
