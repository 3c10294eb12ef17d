#pragma once

#include <span>

#include "vantage/features/view_graph.h"
#include "vantage/viewpoints/order_options.h"

namespace vantage {

/// What two views show of the step from the first to the second. A moving camera gives only the first.
struct StepCues {
  float similarity = 0;
  float outline = 0;    ///< The logarithm of the distance between the grids of edges,
  float colour = 0;     ///< and between the thumbnails.
  float agreement = 0;  ///< The logarithm of the share of the blocks of pixels that are found again.
  // These three are roughly in radians, and positive as the camera moves to its right and looks down.
  float drift = 0;  ///< From how far the matched keypoints move sideways.
  float flow = 0;   ///< From how far the blocks do.
  float curl = 0;   ///< From how far the picture turns.
};

/// How unlikely it is that b directly follows a: `width - forward`, and `width + forward` the other way round.
struct Step {
  float width = 0;
  float forward = 0;
  float spacing = 0;  ///< The logarithm of the step's size, up to a constant.
};

/// Prices a step between two views of one capture. Costs are logarithms, so a factor in any cue is worth the same at
/// every level of texture and spacing.
struct StepModel {
  CameraMotion camera_motion;
  float chance = 0.01F;    ///< The similarity below which differences mean nothing.
  float reach = 1;         ///< The RMS distance of the keypoints from the axis of the turn, in windows.
  float turn = 1;          ///< Radians per step, if the views were spread evenly.
  OrderOptions weights{};  ///< The curl's is negative if the camera looks up.
  /// The cues of two views that are far apart.
  float far_outline = 0;
  float far_agreement = 0;

  [[nodiscard]] StepCues cues(const ViewGraph& graph, int from, int to) const;
  [[nodiscard]] StepCues cues(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) const;
  /// `shared_words` is the share of their words that the views have in common. The cues are priors beside it.
  [[nodiscard]] Step step(const StepCues& cues, float shared_words) const;
  /// The size of the step in radians, as appearance suggests it.
  [[nodiscard]] double angle(const StepCues& cues) const;
  /// How clearly a fixed camera saw the object turn forwards, from -1 to 1. A moving one hides that, and gets the
  /// usual.
  [[nodiscard]] float motion(const ViewGraph& graph, int from, int to) const;
};

/// Learns the model from the pairs matched so far.
StepModel fit_step_model(const ViewGraph& graph, std::span<const int> views, const OrderOptions& options);

/// How many of its likeliest partners a view is matched with. Plain objects, which need it, can afford them all.
int partners_to_match(std::span<const ImageFeatures> images, std::span<const int> views, const OrderOptions& options);

}  // namespace vantage
