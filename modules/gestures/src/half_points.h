#pragma once

#include "readings.h"
#include "reframe.h"

namespace vantage {

/// Matches points of which the last lack a coordinate. The others gave `frame` and fill the slots of `source`.
/// A half-known point cannot be turned into the frame, so the bases are turned into the points' own axes instead.
/// That is slow, so only bases with some of `shares`, from the complete points alone, take part.
Interpretation match_with_half_points(const GestureModel& model, const FrameSource& source, const HandFrame& frame,
                                      const Eigen::Matrix3Xd& points, Eigen::MatrixXd log_prior,
                                      const Eigen::VectorXd& shares);

}  // namespace vantage
