#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/pair_graph.h"

namespace vantage {

/// A photograph in grey, small.
struct Thumbnail {
  Eigen::Matrix<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> cells;
  Eigen::Vector2d corner = Eigen::Vector2d::Zero();  ///< In picture units.
  double cell = 1;

  /// Interpolated; beyond the edge, as at the edge.
  [[nodiscard]] float at(const Eigen::Vector2d& place) const;
};

/// The keypoints of one photograph, in picture units (see `Lens`).
struct SceneView {
  ImageFeatures features;
  float pixel = 0;  ///< The side of a pixel of the picture that they were found in.
  Thumbnail thumbnail{};
  std::vector<Point> still{};  ///< Where keypoints were dropped as background.

  /// Keypoint `keypoint` of this view, whose number is `view`.
  [[nodiscard]] Measurement measurement(int view, int keypoint) const;
};

/// Fewer matches than this can fit an epipolar geometry by chance.
inline constexpr int kLeastMatches = 12;

ImageFeatures keypoints_where(const ImageFeatures& image, const std::function<bool(int)>& wanted);

/// Matches between two photographs, at any roll and zoom: mutual nearest descriptors whose neighbours in the picture
/// move with them.
std::vector<Match> match_pictures(const ImageFeatures& a, const ImageFeatures& b);

/// The pairs of views that have been matched, with the matches that fit one epipolar geometry.
class ViewGraph {
 public:
  explicit ViewGraph(std::vector<SceneView> views) : views_(std::move(views)), partners_(views_.size()) {}

  /// Matches the pairs that are new, in parallel, and returns how many of those have something in common.
  int add(std::vector<ViewPair> wanted);
  /// Gives a view other keypoints. Its pairs are forgotten, and returned.
  std::vector<ViewPair> replace(int view, SceneView keypoints);
  /// Drops a pair's matches for good.
  void refuse(ViewPair pair);

  [[nodiscard]] int size() const { return static_cast<int>(views_.size()); }
  [[nodiscard]] const SceneView& view(int index) const { return views_[index]; }
  [[nodiscard]] const std::map<ViewPair, std::vector<Match>>& pairs() const { return pairs_; }
  /// The views that have matches with this one.
  [[nodiscard]] const std::vector<int>& partners(int view) const { return partners_[view]; }
  /// With `from` as picture a; the views must be partners.
  [[nodiscard]] std::vector<Match> matches(int from, int to) const;
  [[nodiscard]] int match_count(int one, int other) const;

  /// For each of `views`, the pairs with the `count` views that a quick look finds most like it.
  [[nodiscard]] std::vector<ViewPair> likely_pairs(std::span<const int> views, int count) const;

 private:
  std::vector<SceneView> views_;
  std::map<ViewPair, std::vector<Match>> pairs_;
  std::vector<std::vector<int>> partners_;
};

/// Finds the keypoints that keep their place between pictures in which something else changes, and matches their views
/// anew without them. They show a background that stands still with the camera, on a tripod or held by hand.
void drop_still_background(ViewGraph& graph);

/// A closer look at a picture, without its keypoints where the first look found background. The other views have lost
/// theirs, and so could not show it up again.
SceneView without_known_background(SceneView closer, const SceneView& first);

}  // namespace vantage
