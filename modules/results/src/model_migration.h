#pragma once

#include "vantage/core/angles.h"
#include "vantage/results/object_model.h"

namespace vantage {

/// What formats 1 and 2 say of a view in place of its camera.
struct EarlierView {
  double confidence = 0;
  double uncertainty = to_radians(10);  ///< Format 1 has none. Its reliable rings were mostly this close.
  double roll = 0;
};

struct EarlierCameras {
  std::vector<EarlierView> views;
  Reconstruction scene;  ///< Of format 2, if it has any cameras.
  /// If those were measured, the second set of keypoints that their points are made of.
  std::vector<ImageFeatures> keypoints;
};

/// Formats 1 and 2 hold keypoints in units of their window, and a camera for some views at most. This brings the
/// keypoints into picture units, gives every view a camera, and makes a further feature of each measured point.
void migrate_model(ObjectModel& model, EarlierCameras earlier);

}  // namespace vantage
