#include "search.h"

#include "consensus.h"
#include "vantage/core/parallel.h"
#include "vantage/core/random.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

constexpr int kTriesPerRound = 4;  ///< Fixed, so that the result does not depend on the threads.
/// The rounds times the views: small captures have wide steps, so they need more rounds and can afford them.
constexpr int kViewRounds = 600;
/// True layouts have less crowding than this, so the search can stop.
constexpr double kSoundCrowding = 0.025;
/// The deviation of the logarithm by which a weight is shaken: enough to swap joints of similar weight.
constexpr double kShake = 0.5;
/// The radius in radians of the cap that is taken apart, from a few views to a third of the sphere.
constexpr double kSmallestCap = 0.3;
constexpr double kLargestCap = 1.2;
/// Factors on the weight of an edge in that cap, and of one elsewhere that the parent does not explain.
constexpr double kWeightInCap = 0.5;
constexpr double kWeightUnexplained = 0.1;

double merit_of(const RotationTrial& solution) { return solution.explained - kCrowdingPrice * solution.crowding; }

/// Makes the views join in another order. The parent's joints are favoured, except in a random cap of the sphere.
void shake_weights(std::span<double> weights, std::span<const RelativeRotation> edges,
                   const std::optional<RotationTrial>& parent, Random& random) {
  for (double& weight : weights) {
    weight *= std::exp(kShake * random.normal());
  }
  if (!parent) {
    return;
  }
  const std::vector<Eigen::Matrix3d>& rotations = parent->fit.rotations;
  const Eigen::Vector3d centre = rotations[random.below(static_cast<int>(rotations.size()))].row(2);
  const double radius = random.uniform(kSmallestCap, kLargestCap);
  const auto in_cap = [&](int view) { return rotations[view].row(2).dot(centre) > std::cos(radius); };
  for (size_t i = 0; i < edges.size(); ++i) {
    weights[i] *=
        in_cap(edges[i].a) || in_cap(edges[i].b) ? kWeightInCap : kWeightUnexplained + parent->fit.agreements[i];
  }
}

RotationTrial solve_with(int views, std::span<const RelativeRotation> edges, std::span<const double> weights,
                         const Crowding& crowding) {
  RotationTrial solution{average_rotations(assemble_views(views, edges, weights, &crowding).rotations, views, edges)};
  double total = 1e-9;
  for (size_t i = 0; i < edges.size(); ++i) {
    solution.explained += edges[i].weight() * solution.fit.agreements[i];
    total += edges[i].weight();
  }
  solution.explained /= total;
  solution.crowding = crowding.of_layout(solution.fit.rotations);
  return solution;
}

}  // namespace

RotationTrial search_rotations(int views, std::span<const RelativeRotation> edges, const Crowding& crowding,
                               std::uint64_t seed) {
  std::optional<RotationTrial> best;
  for (int round = 1;; ++round) {
    const auto tries = parallel_map(kTriesPerRound, [&](int k) {
      std::vector<double> weights = each_of(edges, &RelativeRotation::weight);
      if (best || k > 0) {
        Random random(seed, round * kTriesPerRound + k);
        shake_weights(weights, edges, best, random);
      }
      return solve_with(views, edges, weights, crowding);
    });
    const RotationTrial& leader = *std::ranges::max_element(tries, {}, merit_of);
    if (!best || merit_of(leader) > merit_of(*best)) {
      best = leader;
    }
    if (best->crowding < kSoundCrowding || round >= kViewRounds / std::max(40, views)) {
      return std::move(*best);
    }
  }
}

}  // namespace vantage
