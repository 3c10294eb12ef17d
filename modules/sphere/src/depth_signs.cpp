#include "depth_signs.h"

#include <array>

#include "rotations.h"

namespace vantage {
namespace {

/// Positive if two turns are either both right or both mirrored, and negative if just one is mirrored.
struct Coupling {
  int one = 0;
  int other = 0;
  double weight = 0;
};

/// Couples the sides a-b, b-c and a-c of a triangle. `rotations` holds each turn as it is, and mirrored.
void couple_triangle(const std::array<int, 3>& sides, std::span<const Turn> turns,
                     std::span<const std::array<Eigen::Matrix3d, 2>> rotations, std::vector<Coupling>& couplings) {
  constexpr double kOpenTriangle = 0.2;  // How well a triangle closes if one of its turns is false.
  constexpr double kSlackPerAngle = 0.15;
  const auto [ab, bc, ac] = sides;
  const double slack = kSlackPerAngle * (turns[ab].angle + turns[bc].angle + turns[ac].angle);
  const auto closure = [&](int first, int second) {
    const double squared_gap =
        3 - (rotations[sides[1]][second] * rotations[sides[0]][first]).cwiseProduct(rotations[sides[2]][0]).sum();
    return std::exp(-squared_gap / (slack * slack));
  };
  const double none = closure(0, 0);
  const double odd_ab = closure(1, 0);
  const double odd_bc = closure(0, 1);
  const double odd_ac = closure(1, 1);
  const double scale = std::min({turns[ab].weight(), turns[bc].weight(), turns[ac].weight()}) /
                       (none + odd_ab + odd_bc + odd_ac + kOpenTriangle);
  couplings.push_back({ab, bc, scale * (none + odd_ac - odd_ab - odd_bc)});
  couplings.push_back({ab, ac, scale * (none + odd_bc - odd_ab - odd_ac)});
  couplings.push_back({bc, ac, scale * (none + odd_ab - odd_bc - odd_ac)});
}

std::vector<Coupling> triangle_couplings(int views, std::span<const Turn> turns) {
  Eigen::MatrixXi index = Eigen::MatrixXi::Constant(views, views, -1);
  std::vector<std::array<Eigen::Matrix3d, 2>> rotations;
  for (const Turn& turn : turns) {
    index(turn.a, turn.b) = static_cast<int>(rotations.size());
    rotations.push_back({turn.rotation(), turn.mirrored().rotation()});
  }
  std::vector<Coupling> couplings;
  for (const Turn& turn : turns) {
    for (int c = turn.b + 1; c < views; ++c) {
      if (index(turn.b, c) >= 0 && index(turn.a, c) >= 0) {
        couple_triangle({index(turn.a, turn.b), index(turn.b, c), index(turn.a, c)}, turns, rotations, couplings);
      }
    }
  }
  return couplings;
}

/// Per turn, from 1 if it is right to -1 if it is mirrored: the weighted mean of what its triangles imply and of its
/// own pair's verdict. A gain just above 1 lets the beliefs spread over the whole capture before they harden.
Eigen::ArrayXd spread_beliefs(std::span<const Coupling> couplings, const Eigen::ArrayXd& own, int rounds) {
  constexpr double kGain = 1.05;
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
    beliefs = (kGain * sums / total).min(1).max(-1);
  }
  return beliefs;
}

}  // namespace

void settle_depth_signs(int views, std::span<Turn> turns) {
  constexpr double kSolidAgreement = 0.85;
  const std::vector<Coupling> couplings = triangle_couplings(views, turns);
  Eigen::ArrayXd weights(turns.size());
  std::ranges::transform(turns, weights.begin(), &Turn::weight);
  // The pairs get a faint say, unless the triangles bear them out, as they do for a solid object.
  Eigen::ArrayXd beliefs = spread_beliefs(couplings, 0.01 * weights, 1000);
  if ((beliefs > 0).select(weights, 0).sum() > kSolidAgreement * weights.sum()) {
    beliefs = spread_beliefs(couplings, weights, 50);
  }
  for (Eigen::Index i = 0; i < beliefs.size(); ++i) {
    turns[i] = beliefs[i] < 0 ? turns[i].mirrored() : turns[i];
  }
}

}  // namespace vantage
