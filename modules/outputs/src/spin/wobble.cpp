// A point of a turning object runs along an ellipse, so its bend between three frames follows from its place and its
// velocity, by one rule for the whole row. Whatever bend is left over is wobble. The rule and the corrections are found
// together by reweighted least squares, under a prior whose width is learnt from the corrections themselves.

#include "wobble.h"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <array>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// A take's unknowns: its shift and the change of its spin, as two numbers each, and the error of its turn.
constexpr int kMoveUnknowns = 4;
constexpr int kTakeUnknowns = kMoveUnknowns + 1;
/// The bend in x and in y is linear in 1, x, y, the velocity and, for perspective, two products.
constexpr int kRuleTerms = 7;
constexpr int kBendUnknowns = 3 * kTakeUnknowns + 2 * kRuleTerms;

constexpr int kWobbleRounds = 10;
/// In picture sides, and as a share for the spin: a camera in the hand moves this much.
constexpr double kFirstWobble = 0.05;
/// In picture sides: less than a tenth of a pixel in any frame.
constexpr double kNoWobble = 2e-5;
/// Keypoints are located no better than this, in picture sides.
constexpr double kLeastBendNoise = 3e-4;
/// The estimated turn is off by about this share of a step.
constexpr double kTurnError = 0.3;
/// The rule's terms are about 1 in size.
constexpr double kRuleSpread = 3;
/// Points in three frames. Fewer may all be mismatched, and more share the rule's error, so they count as this many.
constexpr size_t kLeastPaths = 6;
constexpr double kIndependentPaths = 12;

/// The points that a take shares with both of its neighbours.
struct Bend {
  std::array<int, 3> takes{};
  double before = 0;  ///< Radians of turn from the previous take, and to the next.
  double after = 0;
  std::vector<std::array<Point, 3>> paths;
};

std::vector<Bend> find_bends(std::span<const Take> takes) {
  constexpr double kLeastStep = 1e-3;
  const int count = static_cast<int>(takes.size());
  std::vector<Bend> bends;
  for (int i = 0; i < count; ++i) {
    Bend bend{{(i + count - 1) % count, i, (i + 1) % count}, 0, 0, {}};
    const Take& previous = takes[bend.takes[0]];
    const Take& take = takes[i];
    const Take& next = takes[bend.takes[2]];
    bend.before = std::max(kLeastStep, wrap_positive(take.turn - previous.turn));
    bend.after = std::max(kLeastStep, wrap_positive(next.turn - take.turn));
    std::vector<int> earlier(take.features.size(), -1);
    for (const Match& match : previous.to_next) {
      earlier[match.b] = match.a;
    }
    const auto placed = [](const Take& of, int keypoint) { return of.placement(of.features.keypoints[keypoint].at); };
    for (const Match& match : take.to_next) {
      if (earlier[match.a] >= 0) {
        bend.paths.push_back({placed(previous, earlier[match.a]), placed(take, match.a), placed(next, match.b)});
      }
    }
    if (bend.paths.size() >= kLeastPaths) {
      bends.push_back(std::move(bend));
    }
  }
  return bends;
}

Alignment move_of(const Eigen::VectorXd& unknowns, int take) {
  const Eigen::Vector4f move = unknowns.segment<kMoveUnknowns>(Eigen::Index{take} * kTakeUnknowns).cast<float>();
  return {Point(1 + move[2], move[3]), Point(move[0], move[1])};
}

using BendVector = Eigen::Matrix<double, kBendUnknowns, 1>;

std::array<int, kBendUnknowns> unknowns_in(const Bend& bend, int all) {
  std::array<int, kBendUnknowns> indices{};
  for (int i = 0; i < kBendUnknowns; ++i) {
    indices[i] = i < 3 * kTakeUnknowns ? bend.takes[i / kTakeUnknowns] * kTakeUnknowns + i % kTakeUnknowns
                                       : all - kBendUnknowns + i;
  }
  return indices;
}

/// How far a path's middle point lies from where the other two and the rule put it: `slope` * unknowns + `offset`.
struct PathMisfit {
  Eigen::Matrix<double, 2, kBendUnknowns> slope = decltype(slope)::Zero();
  Eigen::Vector2d offset = Eigen::Vector2d::Zero();
  double length = 0;  ///< Under the present unknowns.
};

std::vector<PathMisfit> misfits_of(const Bend& bend, const Eigen::VectorXd& unknowns) {
  const double span = bend.before + bend.after;
  const std::array shares{bend.after / span, -1.0, bend.before / span};
  const BendVector present = unknowns(unknowns_in(bend, static_cast<int>(unknowns.size())));
  std::vector<PathMisfit> misfits;
  for (const std::array<Point, 3>& path : bend.paths) {
    const auto moved = [&](int k) { return std::complex<double>(move_of(unknowns, bend.takes[k])(path[k])); };
    const std::complex<double> velocity = (moved(2) - moved(0)) / span;
    PathMisfit& misfit = misfits.emplace_back();
    for (Eigen::Index k = 0; k < 3; ++k) {
      const double x = shares[k] * path[k].real();
      const double y = shares[k] * path[k].imag();
      misfit.slope.middleCols<kTakeUnknowns>(k * kTakeUnknowns) << shares[k], 0, x, -y, shares[k] * velocity.real(),  //
          0, shares[k], y, x, shares[k] * velocity.imag();
      misfit.offset += Eigen::Vector2d(x, y);
    }
    const std::complex<double> at = moved(1);
    Eigen::Matrix<double, 1, kRuleTerms> terms;
    terms << 1, at.real(), at.imag(), velocity.real(), velocity.imag(), at.real() * velocity.real(),
        at.imag() * velocity.real();
    misfit.slope.rightCols<2 * kRuleTerms>().row(0).head<kRuleTerms>() = bend.before * bend.after / 2 * terms;
    misfit.slope.rightCols<2 * kRuleTerms>().row(1).tail<kRuleTerms>() = bend.before * bend.after / 2 * terms;
    misfit.length = (misfit.slope * present + misfit.offset).norm();
  }
  return misfits;
}

/// One round of least squares. Each bend has its own noise, and paths far beyond it count for little.
Eigen::VectorXd refit_wobble(std::span<const Bend> bends, const Eigen::VectorXd& unknowns,
                             const Eigen::VectorXd& spreads) {
  const int count = static_cast<int>(unknowns.size());
  std::vector<Eigen::Triplet<double>> entries;
  Eigen::VectorXd gradient = Eigen::VectorXd::Zero(count);
  for (const Bend& bend : bends) {
    const std::vector<PathMisfit> misfits = misfits_of(bend, unknowns);
    std::vector<double> lengths = each_of(misfits, &PathMisfit::length);
    const double noise = std::max(kLeastBendNoise, median(lengths));
    const double share = std::min(1.0, kIndependentPaths / static_cast<double>(misfits.size()));
    Eigen::Matrix<double, kBendUnknowns, kBendUnknowns> normal = decltype(normal)::Zero();
    const std::array<int, kBendUnknowns> indices = unknowns_in(bend, count);
    for (const PathMisfit& misfit : misfits) {
      const double weight = share / (noise * noise + misfit.length * misfit.length / 2);
      normal += weight * misfit.slope.transpose().lazyProduct(misfit.slope);
      gradient(indices) += weight * misfit.slope.transpose().lazyProduct(misfit.offset);
    }
    for (int i = 0; i < normal.size(); ++i) {
      entries.emplace_back(indices[i % kBendUnknowns], indices[i / kBendUnknowns], normal(i));
    }
  }
  for (int i = 0; i < count; ++i) {
    entries.emplace_back(i, i, 1 / (spreads[i] * spreads[i]));
  }
  Eigen::SparseMatrix<double> system(count, count);
  system.setFromTriplets(entries.begin(), entries.end());
  // Neighbouring takes are adjacent already, and the rule comes last.
  using Solver = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Lower, Eigen::NaturalOrdering<int>>;
  return Solver(system).solve(-gradient);
}

/// Wobble is independent from take to take, so its size shows in how each move stands out from its neighbours'. A take
/// that stands out far, as after a knock, gets a wider prior of its own.
void learn_spreads(std::span<const Bend> bends, const Eigen::VectorXd& unknowns, Eigen::VectorXd& spreads) {
  const int takes = (static_cast<int>(unknowns.size()) - 2 * kRuleTerms) / kTakeUnknowns;
  for (int part = 0; part < kMoveUnknowns; ++part) {
    std::vector<double> own(takes);
    std::vector<double> measured;
    for (const Bend& bend : bends) {
      const auto value = [&](int k) { return unknowns[bend.takes[k] * kTakeUnknowns + part]; };
      own[bend.takes[1]] = measured.emplace_back(std::abs(value(1) - (value(0) + value(2)) / 2) / std::sqrt(1.5));
    }
    const double usual = 1.48 * median(measured);  // The standard deviation, if they are normal.
    for (int take = 0; take < takes; ++take) {
      spreads[take * kTakeUnknowns + part] = std::max(kNoWobble, std::hypot(usual, own[take] / 2));
    }
  }
}

}  // namespace

void remove_wobble(std::span<Take> takes) {
  const std::vector<Bend> bends = find_bends(takes);
  if (takes.size() < 3 || bends.empty()) {
    return;
  }
  const int count = static_cast<int>(takes.size());
  Eigen::VectorXd unknowns = Eigen::VectorXd::Zero(count * kTakeUnknowns + 2 * kRuleTerms);
  Eigen::VectorXd spreads = Eigen::VectorXd::Constant(unknowns.size(), kFirstWobble);
  spreads.tail<2 * kRuleTerms>().fill(kRuleSpread);
  for (const Bend& bend : bends) {
    spreads[bend.takes[1] * kTakeUnknowns + kMoveUnknowns] = kTurnError * std::min(bend.before, bend.after);
  }
  for (int round = 0; round < kWobbleRounds; ++round) {
    // The first rounds only find the outliers and the velocities.
    if (round > 2) {
      learn_spreads(bends, unknowns, spreads);
    }
    unknowns = refit_wobble(bends, unknowns, spreads);
  }
  for (int i = 0; i < count; ++i) {
    const Alignment move = move_of(unknowns, i);
    takes[i].placement = {move.spin * takes[i].placement.spin, move(takes[i].placement.shift)};
  }
}

}  // namespace vantage
