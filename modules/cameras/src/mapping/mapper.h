#pragma once

#include <span>
#include <vector>

#include "contradiction.h"
#include "vantage/cameras/adjust.h"
#include "vantage/cameras/resection.h"
#include "vantage/features/view_graph.h"

namespace vantage {

/// A pair is part of a reconstruction if this share of its matches fit the two poses.
inline constexpr double kLeastAgreement = 0.4;

/// The partners of a view with enough matches to measure by, those with the most first.
std::vector<int> firm_partners(const ViewGraph& graph, int view);

/// Grows a reconstruction view by view. The graph must outlive it, and may gain pairs meanwhile.
class Mapper {
 public:
  /// Starts from the scene's lenses and poses, without its points.
  Mapper(const ViewGraph& graph, Reconstruction scene);

  /// Adds the view that is most firmly tied to the posed ones, again and again, until none fits or `most` are posed.
  /// If `wary`, a view is not laid where the pictures of the nearest views contradict it.
  void grow(int most, bool wary = true);
  /// Makes points of all matches between posed views that fit to within `deviations`.
  void triangulate_all(double deviations);
  /// Adjusts the bundle, and drops the measurements that are then over `deviations` off.
  void adjust(const AdjustOptions& options, double deviations = kInlierDeviations);

  /// The share of the matches between two posed partners that lie within `deviations` of their epipolar lines.
  [[nodiscard]] double agreement(int one, int other, double deviations) const;
  /// The pairs of posed partners, those with the most matches first.
  [[nodiscard]] std::vector<ViewPair> posed_pairs() const;
  [[nodiscard]] std::vector<PointCheck> point_checks(int view) const;
  [[nodiscard]] const Reconstruction& scene() const { return scene_; }

 private:
  bool add_view(int view, bool wary);
  bool place(int view, std::span<const int> partners);
  void link(int one, int other, double deviations);
  void join(const Measurement& one, const Measurement& other, double deviations);

  const ViewGraph* graph_;
  Reconstruction scene_;
  std::vector<std::vector<int>> point_of_;  ///< Per view and keypoint, its point or -1.
};

}  // namespace vantage
