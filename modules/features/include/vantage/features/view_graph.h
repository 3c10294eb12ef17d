#pragma once

#include <compare>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "vantage/features/match.h"
#include "vantage/features/signatures.h"

namespace vantage {

/// Two different views, the lower id first.
struct ViewPair {
  int a = 0;
  int b = 0;

  static ViewPair of(int one, int other) { return one < other ? ViewPair{one, other} : ViewPair{other, one}; }
  auto operator<=>(const ViewPair&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm on <=>.
};

/// The pairs of views that some stage has asked for, with their matches. A view's id is its index among the images,
/// which must outlive the graph.
class ViewGraph {
 public:
  struct Edge {
    std::vector<Match> matches{};
    float similarity = 0;
    bool guided = false;  ///< Cameras have had their say on the matches.
  };

  /// With a free camera. Only `views` take part. They rise, and each has a keypoint.
  ViewGraph(std::span<const ImageFeatures> images, std::vector<int> views);

  /// A graph of some of the views whose pairs are matched under an assumption about the camera.
  [[nodiscard]] ViewGraph constrained(std::vector<int> views, const CameraMotion& camera_motion) const;

  /// Matches the pairs that are new, in parallel, and returns how many those are.
  int add(std::vector<ViewPair> wanted);
  /// Matches each of `views` with the `count` of `among` that its signature finds most like it.
  void add_likeliest(std::span<const int> views, std::span<const int> among, int count);
  /// Matches the pairs of views again that have new keypoints.
  void rematch(std::span<const int> views);
  /// Takes the matches that cameras led to for the pairs where they are more, and returns how many those are.
  int offer_guided(std::span<const ViewPair> pairs, std::vector<std::vector<Match>> matches);
  /// Drops a pair's matches for good.
  void refuse(ViewPair pair);
  /// Drops all other views, with their pairs.
  void keep(std::vector<int> views);

  [[nodiscard]] std::span<const ImageFeatures> images() const { return images_; }
  [[nodiscard]] const ImageFeatures& image(int view) const { return images_[view]; }
  /// The number of ids, which is more than that of the views if some images take no part.
  [[nodiscard]] int size() const { return static_cast<int>(images_.size()); }
  [[nodiscard]] const std::vector<int>& views() const { return views_; }
  [[nodiscard]] const CameraMotion& camera_motion() const { return camera_motion_; }
  [[nodiscard]] const Signatures& signatures() const { return *signatures_; }
  [[nodiscard]] const std::map<ViewPair, Edge>& edges() const { return edges_; }

  /// With `from` as picture a. This and the next two give nothing for a pair that has not been added.
  [[nodiscard]] std::vector<Match> matches(int from, int to) const;
  [[nodiscard]] int match_count(int one, int other) const;
  [[nodiscard]] float similarity(int one, int other) const;
  [[nodiscard]] bool is_guided(ViewPair pair) const { return edges_.contains(pair) && edges_.at(pair).guided; }
  /// Those of the matches that fit one rigid turn.
  [[nodiscard]] std::vector<Match> rigid_matches(int from, int to) const;
  /// The views that have matches with this one, the most alike first.
  [[nodiscard]] const std::vector<int>& partners(int view) const { return partners_[view]; }
  /// Each of `views` with its `count` most alike partners among them.
  [[nodiscard]] std::vector<ViewPair> best_pairs(std::span<const int> views, int count) const;

 private:
  void list_partners();

  std::span<const ImageFeatures> images_;
  std::vector<int> views_;
  CameraMotion camera_motion_ = kFreeCamera;
  std::shared_ptr<const Signatures> signatures_;
  std::map<ViewPair, Edge> edges_;
  std::vector<std::vector<int>> partners_;
};

/// Each view of a sequence with the next `reach` views, going on from the last to the first if it is closed.
std::vector<ViewPair> pairs_along(std::span<const int> sequence, int reach, bool closed);

}  // namespace vantage
