#include "depth_signs.h"

#include <array>

namespace vantage {
namespace {

/// How well a triangle closes, from 0 to 1, if one of its edges is false.
constexpr double kOpenTriangle = 0.2;
/// A true triangle stays open by about this share of the angles along it, because they are guessed.
constexpr double kSlackPerAngle = 0.15;
/// A gain just above 1 lets the beliefs spread over the whole capture before they harden, in this many rounds.
constexpr double kBeliefGain = 1.05;
constexpr int kSlowRounds = 1000;
/// The pairs' own verdicts count for this share of their weight, since a colonnade misleads most of them. If the
/// triangles bear out this share of them, the object is solid: then they count in full, and few rounds are needed.
constexpr double kFaintSay = 0.01;
constexpr double kSolidAgreement = 0.85;
constexpr int kQuickRounds = 50;

/// Positive if two edges are either both right or both mirrored, and negative if just one is mirrored.
struct Coupling {
  int one = 0;
  int other = 0;
  double weight = 0;
};

/// Couples the sides a-b, b-c and a-c of a triangle. `rotations` holds each edge as it is, and mirrored.
void couple_triangle(const std::array<int, 3>& sides, std::span<const RelativeRotation> edges,
                     std::span<const std::array<Eigen::Matrix3d, 2>> rotations, std::vector<Coupling>& couplings) {
  const auto [ab, bc, ac] = sides;
  const double slack = kSlackPerAngle * (edges[ab].angle + edges[bc].angle + edges[ac].angle);
  const auto closure = [&](int first, int second) {
    const double squared_gap =
        3 - (rotations[sides[1]][second] * rotations[sides[0]][first]).cwiseProduct(rotations[sides[2]][0]).sum();
    return std::exp(-squared_gap / (slack * slack));
  };
  const double none = closure(0, 0);
  const double odd_ab = closure(1, 0);
  const double odd_bc = closure(0, 1);
  const double odd_ac = closure(1, 1);
  const double scale = std::min({edges[ab].weight(), edges[bc].weight(), edges[ac].weight()}) /
                       (none + odd_ab + odd_bc + odd_ac + kOpenTriangle);
  couplings.push_back({ab, bc, scale * (none + odd_ac - odd_ab - odd_bc)});
  couplings.push_back({ab, ac, scale * (none + odd_bc - odd_ab - odd_ac)});
  couplings.push_back({bc, ac, scale * (none + odd_ab - odd_bc - odd_ac)});
}

std::vector<Coupling> triangle_couplings(int views, std::span<const RelativeRotation> edges) {
  Eigen::MatrixXi index = Eigen::MatrixXi::Constant(views, views, -1);
  std::vector<std::array<Eigen::Matrix3d, 2>> rotations;
  for (const RelativeRotation& edge : edges) {
    index(edge.a, edge.b) = static_cast<int>(rotations.size());
    rotations.push_back({edge.rotation(), edge.mirrored().rotation()});
  }
  std::vector<Coupling> couplings;
  for (const RelativeRotation& edge : edges) {
    for (int c = edge.b + 1; c < views; ++c) {
      if (index(edge.b, c) >= 0 && index(edge.a, c) >= 0) {
        couple_triangle({index(edge.a, edge.b), index(edge.b, c), index(edge.a, c)}, edges, rotations, couplings);
      }
    }
  }
  return couplings;
}

/// Per edge, from 1 if it is right to -1 if it is mirrored: the weighted mean of what its triangles imply
/// and of its own pair's verdict.
Eigen::ArrayXd spread_beliefs(std::span<const Coupling> couplings, const Eigen::ArrayXd& own, int rounds) {
  Eigen::ArrayXd total = own;
  for (const Coupling& coupling : couplings) {
    total[coupling.one] += std::abs(coupling.weight);
    total[coupling.other] += std::abs(coupling.weight);
  }
  Eigen::ArrayXd beliefs = Eigen::ArrayXd::Zero(own.size());
  for (int round = 0; round < rounds; ++round) {
    Eigen::ArrayXd sums = own;
    for (const Coupling& coupling : couplings) {
      sums[coupling.one] += coupling.weight * beliefs[coupling.other];
      sums[coupling.other] += coupling.weight * beliefs[coupling.one];
    }
    beliefs = (kBeliefGain * sums / total).min(1).max(-1);
  }
  return beliefs;
}

}  // namespace

void settle_depth_signs(int views, std::span<RelativeRotation> edges) {
  const std::vector<Coupling> couplings = triangle_couplings(views, edges);
  Eigen::ArrayXd weights(edges.size());
  std::ranges::transform(edges, weights.begin(), &RelativeRotation::weight);
  Eigen::ArrayXd beliefs = spread_beliefs(couplings, kFaintSay * weights, kSlowRounds);
  if ((beliefs > 0).select(weights, 0).sum() > kSolidAgreement * weights.sum()) {
    beliefs = spread_beliefs(couplings, weights, kQuickRounds);
  }
  for (Eigen::Index i = 0; i < beliefs.size(); ++i) {
    edges[i] = beliefs[i] < 0 ? edges[i].mirrored() : edges[i];
  }
}

}  // namespace vantage
