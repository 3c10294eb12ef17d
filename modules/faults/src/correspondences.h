#pragma once

#include <vector>

#include "vantage/faults/examination.h"
#include "vantage/matching/match.h"

namespace vantage {

/// The keypoints of two pictures that detect the same feature, by rising `a`.
std::vector<Match> shared_detections(const KeypointFeatures& a, const KeypointFeatures& b, int features);

/// Keypoints that show one point of the surface in a specimen (a) and in a view of the model (b).
std::vector<Match> same_points(const ObjectModel& model, const Specimen& specimen, int view);

/// Carries positions from a view of the model into a specimen near it.
class Transfer {
 public:
  Transfer(const ObjectModel& model, int view, const Specimen& specimen);

  [[nodiscard]] Point operator()(Point at) const;

 private:
  struct Anchor {
    Point at;
    Point parallax;
  };

  Alignment alignment_;
  std::vector<Anchor> anchors_;
};

}  // namespace vantage
