#pragma once

#include <vector>

#include "vantage/gestures/model.h"

namespace vantage {

/// The points that a hand's frame was found from.
struct FrameSource {
  std::vector<int> slots;
  bool has_wrist = true;
};

/// A basis over all slots, as they appear in the frame found from `source` alone. A missing point moves the frame of
/// the others, so projection is right only after this. Without a wrist the result has no context.
Basis reframe(const GestureModel& model, const Basis& basis, const FrameSource& source);

/// The model's network for hands that show just `source`.
GbfNetwork visible_network(const GestureModel& model, const FrameSource& source);

}  // namespace vantage
