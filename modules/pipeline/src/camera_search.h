#pragma once

#include "vantage/core/stopwatch.h"
#include "vantage/detection/extract.h"
#include "vantage/pipeline/config.h"
#include "vantage/viewpoints/estimate.h"

namespace vantage {

/// Takes a capture from its pixels to cameras, and spends more pixels only where the fewer leave a doubt.
class CameraSearch {
 public:
  /// Finds the first keypoints of every usable image.
  CameraSearch(ImageSet& set, const Config& config, Stopwatch& stopwatch);

  /// The order starts the cameras. A turntable that leaves no doubt is done then; otherwise the cameras are measured
  /// one by one where they can be.
  Estimate find_cameras(ViewGraph& graph);

  [[nodiscard]] const ViewTour& order() const { return order_; }
  /// The space that the settings require, if any.
  [[nodiscard]] std::optional<Space> space() const { return options_.space; }
  /// Of most keypoints, unless that is the working size.
  [[nodiscard]] const std::optional<Resolution>& resolution() const { return resolution_; }

 private:
  void look_at_all(const std::optional<Resolution>& resolution);
  /// Whether the object could be told from its backdrop by colour. Later looks then leave the backdrop out.
  bool isolate_object(const ViewGraph& graph);
  void look_closer(ViewGraph& graph);
  void reorder(ViewGraph& graph, bool detailed);
  [[nodiscard]] bool is_settled(const Estimate& start) const;
  Estimate start_from_order(ViewGraph& graph, bool may_leave_ring);
  Estimate measure(ViewGraph& graph, bool on_turntable);

  ImageSet& set_;
  const FeatureOptions& features_;
  Stopwatch& stopwatch_;
  StartOptions options_;
  bool wants_cameras_;
  std::optional<Resolution> closer_;
  std::optional<Resolution> resolution_;
  ViewTour order_;
  bool order_is_stale_ = false;  ///< Some views have had new keypoints since the order was found.
};

}  // namespace vantage
