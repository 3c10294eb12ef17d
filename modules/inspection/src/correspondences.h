#pragma once

#include <vector>

#include "vantage/features/match.h"
#include "vantage/inspection/pixel_check.h"

namespace vantage {

/// One of the model's own views, to be checked like any other.
QueryView training_query(const ObjectModel& model, int view);

/// The keypoints of two pictures that detect the same feature, by rising `a`.
std::vector<Match> shared_detections(const KeypointFeatures& a, const KeypointFeatures& b, int features);

/// Keypoints that show one point of the surface in a query view (a) and in a view of the model (b).
std::vector<Match> same_points(const ObjectModel& model, const QueryView& query, int view);

}  // namespace vantage
