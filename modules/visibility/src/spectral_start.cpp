#include "spectral_start.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "sampler.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/visibility/fit_features.h"
#include "vantage/visibility/place_views.h"

namespace vantage {
namespace {

constexpr int kMostGraphViews = 2000;  // The graph compares all pairs.
constexpr int kMostJudgingFeatures = 500;
constexpr int kJudgingSweeps = 10;  // A distorted layout recovers in these, and a folded one does not.

using Neighbours = std::vector<std::vector<int>>;
/// A row per view. Column 0 is the trivial eigenvector.
using Embedding = Eigen::Matrix<float, Eigen::Dynamic, 4, Eigen::RowMajor>;

std::vector<int> random_subset(int count, int most, Random& random) {
  std::vector<int> indices = all_indices(count);
  if (count > most) {
    std::shuffle(indices.begin(), indices.end(), random.engine());
    indices.resize(most);
  }
  return indices;
}

/// Best first, by the correlation of rows: unlike the Hamming distance it does not pair rows for being empty.
Neighbours most_alike(const SignMatrix& matrix, int count) {
  const double n = matrix.features();
  const auto seen = parallel_map(matrix.views(), [&](int i) { return static_cast<double>(count_bits(matrix.row(i))); });
  return parallel_map(matrix.views(), [&](int i) {
    std::vector<std::pair<double, int>> ranked;
    for (int k = 0; k < matrix.views(); ++k) {
      const double both = (seen[i] + seen[k] - hamming_distance(matrix.row(i), matrix.row(k))) / 2;
      if (k != i) {
        ranked.emplace_back((seen[i] * seen[k] - n * both) / std::sqrt(1 + seen[k] * (n - seen[k])), k);
      }
    }
    std::ranges::nth_element(ranked, ranked.begin() + count - 1);
    std::sort(ranked.begin(), ranked.begin() + count);
    std::vector<int> nearest(count);
    std::ranges::transform(std::span(ranked).first(count), nearest.begin(), &std::pair<double, int>::second);
    return nearest;
  });
}

/// The random walk on the graph that joins each view to its first `count` neighbours, the nearer the more strongly.
class RandomWalk {
 public:
  RandomWalk(const Neighbours& neighbours, int count)
      : edges_(neighbours.size()), degree_(Eigen::VectorXf::Zero(std::ssize(neighbours))) {
    for (int i = 0; i < degree_.size(); ++i) {
      for (int rank = 0; rank < count; ++rank) {
        const int k = neighbours[i][rank];
        const auto weight = static_cast<float>(count - rank);
        edges_[i].emplace_back(k, weight);
        edges_[k].emplace_back(i, weight);
        degree_[i] += weight;
        degree_[k] += weight;
      }
    }
  }

  /// Subspace iteration, sped up by Chebyshev polynomials that damp the eigenvalues below 1 - gap. The gap is twice
  /// that of the last wanted eigenvalue, as far as it is known, so the wanted ones are never damped.
  [[nodiscard]] Embedding smoothest(Random& random) const {
    Embedding x(degree_.size(), 4);
    std::generate_n(x.data(), x.size(), [&] { return static_cast<float>(random.normal()); });
    orthonormalise(x);
    for (int round = 0; round < 8; ++round) {
      const float eigenvalue = step(x).col(3).cwiseProduct(x.col(3)).dot(degree_) / degree_.sum();
      const float gap = std::clamp(2 * (1 - eigenvalue), 1e-4F, 1.0F);
      const auto shifted_step = [&](const Embedding& from) -> Embedding {
        return (2 * step(from) + gap * from) / (2 - gap);
      };
      Embedding previous = std::exchange(x, shifted_step(x));
      for (int degree = 1; degree < static_cast<int>(4 / std::sqrt(gap)); ++degree) {
        previous = 2 * shifted_step(x) - previous;
        x.swap(previous);
      }
      orthonormalise(x);
    }
    return x;
  }

 private:
  [[nodiscard]] Embedding step(const Embedding& x) const {
    Embedding result(x.rows(), 4);
    for (int i = 0; i < x.rows(); ++i) {
      Eigen::RowVector4f sum = Eigen::RowVector4f::Zero();
      for (const auto& [k, weight] : edges_[i]) {
        sum += weight * x.row(k);
      }
      result.row(i) = sum / degree_[i];
    }
    return result;
  }

  void orthonormalise(Embedding& x) const {
    const auto dot = [&](int a, int b) { return x.col(a).cwiseProduct(x.col(b)).dot(degree_) / degree_.sum(); };
    x.col(0).setOnes();
    for (int a = 1; a < 4; ++a) {
      for (int b = 0; b < a; ++b) {
        x.col(a) -= dot(a, b) * x.col(b);
      }
      x.col(a) /= std::sqrt(dot(a, a)) + 1e-20F;
    }
  }

  std::vector<std::vector<std::pair<int, float>>> edges_;
  Eigen::VectorXf degree_;
};

/// Evenly spaced in the order of the embedding's angle, since a sign matrix tells order but not spacing.
std::vector<Viewpoint> lay_on_circle(const Embedding& x) {
  const auto count = static_cast<int>(x.rows());
  const auto angles = parallel_map(count, [&](int i) { return std::atan2(x(i, 2), x(i, 1)); });
  std::vector<int> order = all_indices(count);
  std::ranges::stable_sort(order, {}, [&](int i) { return angles[i]; });
  std::vector<Viewpoint> points(count);
  for (int rank = 0; rank < count; ++rank) {
    points[order[rank]] = viewpoint_at(rank * kTurn / count);
  }
  return points;
}

/// Views all round take three eigenvectors. Views from one side take two, projected so that discs stay discs.
std::vector<Viewpoint> lay_on_sphere(const Embedding& x, bool one_side) {
  return parallel_map(static_cast<int>(x.rows()), [&](int i) -> Viewpoint {
    const double height = one_side ? 1 - (x(i, 1) * x(i, 1) + x(i, 2) * x(i, 2)) / 4 : x(i, 3) + 1e-9;
    return Viewpoint(x(i, 1), x(i, 2), height).normalized();
  });
}

std::vector<Viewpoint> best_layout(const SignMatrix& matrix, Space space, Random& random) {
  const int views = matrix.views();
  const int most = std::min(views - 1, 3 * static_cast<int>(std::sqrt(views)));
  const Neighbours neighbours = most_alike(matrix, most);
  const SignMatrix judges =
      matrix.select(all_indices(views), random_subset(matrix.features(), kMostJudgingFeatures, random));
  const Sightings sightings = judges.sightings();
  std::vector<Viewpoint> best;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  const auto consider = [&](std::vector<Viewpoint> points) {
    VisibilityModel model{space, std::move(points), {}};
    model.features = fit_features(space, model.viewpoints, sightings);
    const double sharpness = 2 * sharpness_for(hamming_distance(predict(model), judges), judges.entries());
    Sampler sampler(judges, model, random.engine()());
    std::int64_t distance = 0;
    for (int sweep = 0; sweep < kJudgingSweeps; ++sweep) {
      distance = judges.seen() + sampler.sweep(sharpness);
    }
    if (distance < least - least / 25) {  // Earlier layouts are the more even, and so win near ties.
      least = distance;
      // Sweeps against some of the features would only blur a layout that all of them made.
      best = judges.features() == matrix.features() ? sampler.model().viewpoints : model.viewpoints;
    }
  };
  for (const int count : {most, std::min(most, 2 + most / 4), std::min(most, 4 + most / 16)}) {
    const Embedding x = RandomWalk(neighbours, count).smoothest(random);
    if (space == Space::kCircle) {
      consider(lay_on_circle(x));
    } else {
      consider(lay_on_sphere(x, false));
      consider(lay_on_sphere(x, true));
    }
  }
  return best;
}

}  // namespace

std::vector<Viewpoint> spectral_start(const SignMatrix& matrix, Space space, Random& random) {
  if (matrix.views() < 2) {
    return std::vector<Viewpoint>(matrix.views(), Viewpoint::UnitX());
  }
  if (matrix.views() <= kMostGraphViews) {
    return best_layout(matrix, space, random);
  }
  const SignMatrix part =
      matrix.select(random_subset(matrix.views(), kMostGraphViews, random), all_indices(matrix.features()));
  const auto features = fit_features(space, best_layout(part, space, random), part.sightings());
  std::vector<Viewpoint> points;
  for (const Placement& placement : place_views(space, features, matrix)) {
    points.push_back(placement.viewpoint);
  }
  return points;
}

}  // namespace vantage
