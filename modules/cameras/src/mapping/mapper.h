#pragma once

#include <span>
#include <vector>

#include "support.h"
#include "vantage/cameras/adjust.h"
#include "vantage/cameras/resection.h"
#include "vantage/features/view_graph.h"

namespace vantage {

/// A pair is part of a reconstruction if this share of its matches fit the two poses.
inline constexpr double kLeastAgreement = 0.4;

/// This many views fix the focal length.
inline constexpr int kViewsToFixFocal = 5;
inline constexpr AdjustOptions kRoughAdjustment{.points_per_view = 100, .most_steps = 4};

/// A view's place is sure if it lies near a partner's and the pixels bear it out. Others wait until no sure one is
/// left.
enum class Caution { kSureOnly, kUnlessRefuted };

/// The partners of a view with enough matches to measure by, those with the most first.
std::vector<int> firm_partners(const ViewGraph& graph, int view);

/// Grows a reconstruction view by view. The graph must outlive it, and may gain pairs meanwhile.
class Mapper {
 public:
  /// Starts from the scene's lenses and poses, without its points.
  Mapper(const ViewGraph& graph, Reconstruction scene);

  /// Adds the view that is most firmly tied to the posed ones, again and again, until none fits or `most` are posed.
  /// Returns the views that were offered no place at all.
  std::vector<int> grow(int most, Caution caution);
  /// Whether a view has a place by its matches, but none that the pixels allow.
  bool is_refuted(int view);
  /// Makes points of all matches between posed views that fit to within `deviations`.
  void triangulate_all(double deviations);
  /// Adjusts the bundle, and drops the measurements that are then over `deviations` off.
  void adjust(const AdjustOptions& options, double deviations = kInlierDeviations);

  /// The share of the matches between two posed partners that lie within `deviations` of their epipolar lines.
  [[nodiscard]] double agreement(int one, int other, double deviations) const;
  /// The pairs of posed partners, those with the most matches first.
  [[nodiscard]] std::vector<ViewPair> posed_pairs() const;
  [[nodiscard]] const Reconstruction& scene() const { return scene_; }

 private:
  struct Place {
    Resection found;
    Support support;
    bool sure = false;
    double worth = 0;  ///< The inliers times the probability; 0 if the pixels refute it.
  };

  [[nodiscard]] std::vector<int> posed_partners(int view) const;
  [[nodiscard]] std::optional<Resection> resect_by(int view, std::span<const int> partners) const;
  /// Leaves the scene as it was.
  std::optional<Place> best_place(int view);
  void link(int one, int other, double deviations);
  void join(const Measurement& one, const Measurement& other, double deviations);

  const ViewGraph* graph_;
  Reconstruction scene_;
  Support usual_;                           ///< Of the views that it has added.
  std::vector<std::vector<int>> point_of_;  ///< Per view and keypoint, its point or -1.
};

}  // namespace vantage
