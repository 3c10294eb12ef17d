#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vantage/cameras/reconstruction.h"
#include "vantage/features/match.h"

namespace vantage {

/// A known point, and where a new picture shows it.
struct PointMatch {
  Eigen::Vector3d position;
  Measurement seen;
  int point = 0;
};

/// A known view's matches with a new picture, which is picture b.
struct PartnerMatches {
  int view = 0;
  std::vector<Match> matches;
};

/// The points that the partners' matches lead to, each keypoint taking the first. `view` is the picture's id.
std::vector<PointMatch> point_matches(const Reconstruction& scene, std::span<const std::vector<int>> point_of,
                                      std::span<const PartnerMatches> partners, const ImageFeatures& picture, int view);

struct Resection {
  CameraPose pose;
  Lens lens;
  int inliers = 0;
  double score = 0;  ///< The inliers, each counted for less the worse it fits.
};

/// The pose that most matches fit, by RANSAC on the three-point algorithm and then least squares, unless so few fit
/// that it could be chance. With `may_zoom` it gets a focal length of its own if that fits clearly better.
std::optional<Resection> resect(std::span<const PointMatch> matches, const Lens& lens, bool may_zoom);

}  // namespace vantage
