#include "vantage/features/epipolar.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "vantage/core/ransac.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// A match from (x, y) to (u, v) as x, y, u, v, 1, xu, xv, yu and yv. The constraint is linear in these.
using EpipolarTerms = Eigen::Matrix<double, 9, 1>;

struct WeightedTerms {
  EpipolarTerms terms;
  double precision = 0;
};

struct Fundamental {
  EpipolarTerms f = EpipolarTerms::Zero();  ///< The first four have unit length.
  double relief = 0;

  /// Sampson's squared distance, in standard deviations.
  [[nodiscard]] double misfit(const WeightedTerms& match) const {
    const EpipolarTerms& t = match.terms;
    const Eigen::Vector4d slope(f[0] + f[5] * t[2] + f[6] * t[3], f[1] + f[7] * t[2] + f[8] * t[3],
                                f[2] + f[5] * t[0] + f[7] * t[1], f[3] + f[6] * t[0] + f[8] * t[1]);
    return match.precision * f.dot(t) * f.dot(t) / slope.squaredNorm();
  }
};

/// Least squares. The rank is left free, which costs a filter of matches next to nothing.
Fundamental fundamental_through(std::span<const WeightedTerms> matches, std::span<const int> chosen) {
  constexpr double kPerspectiveDeviation = 0.3;  // About a wide lens's terms for a step of 30 degrees.
  Eigen::Matrix<double, 9, 9> moments = Eigen::Matrix<double, 9, 9>::Zero();
  moments.diagonal().tail<4>().setConstant(1 / (kPerspectiveDeviation * kPerspectiveDeviation));
  for (const int i : chosen) {
    moments += (matches[i].precision * matches[i].terms).lazyProduct(matches[i].terms.transpose());
  }
  const Eigen::LLT<Eigen::Matrix<double, 5, 5>> rest(moments.bottomRightCorner<5, 5>());
  Eigen::Matrix<double, 5, 4> absorbed;
  for (int k = 0; k < 4; ++k) {
    absorbed.col(k) = rest.solve(moments.col(k).tail<5>());
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix4d> solver(
      Eigen::Matrix4d(moments.topLeftCorner<4, 4>() - moments.topRightCorner<4, 5>().lazyProduct(absorbed)));
  Fundamental fit;
  fit.f << solver.eigenvectors().col(0), -absorbed * solver.eigenvectors().col(0);
  fit.relief = std::sqrt(std::abs(solver.eigenvalues()[1]) / (std::abs(solver.eigenvalues()[0]) + 1e-6));
  return fit;
}

std::vector<WeightedTerms> centred_terms(const ImageFeatures& a, const ImageFeatures& b,
                                         std::span<const Match> matches) {
  Point middle_a;
  Point middle_b;
  for (const Match& match : matches) {
    middle_a += a.keypoints[match.a].at / static_cast<float>(matches.size());
    middle_b += b.keypoints[match.b].at / static_cast<float>(matches.size());
  }
  return each_of(matches, [&](const Match& match) {
    const std::complex<double> p = a.keypoints[match.a].at - middle_a;
    const std::complex<double> q = b.keypoints[match.b].at - middle_b;
    WeightedTerms row{{}, 2 / (1 / a.precision(match.a) + 1 / b.precision(match.b))};
    row.terms << p.real(), p.imag(), q.real(), q.imag(), 1, p.real() * q.real(), p.real() * q.imag(),
        p.imag() * q.real(), p.imag() * q.imag();
    return row;
  });
}

}  // namespace

Epipolar fit_epipolar(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) {
  const int count = static_cast<int>(matches.size());
  if (count < kLeastMatches / 2) {
    return {};
  }
  const std::vector<WeightedTerms> rows = centred_terms(a, b, matches);
  std::vector<int> inliers;
  double most = 0;
  // Four matches fix the affine geometry, and eight the full one.
  ransac(count, std::clamp(count / 8, 4, 8), 100, [&](std::span<const int> sample) {
    // Each new best is refitted to its inliers for as long as that helps (LO-RANSAC).
    for (Fundamental trial = fundamental_through(rows, sample);; trial = fundamental_through(rows, inliers)) {
      double score = 0;
      for (const WeightedTerms& row : rows) {
        score += fitness(trial.misfit(row));
      }
      if (score <= most) {
        return static_cast<double>(inliers.size()) / count;
      }
      most = score;
      inliers = those_of(all_indices(count), [&](int i) { return fitness(trial.misfit(rows[i])) > 0; });
    }
  });
  if (std::ssize(inliers) < kLeastMatches / 2) {
    return {};
  }
  const Fundamental fit = fundamental_through(rows, inliers);
  const auto unit = [](double x, double y) { return std::polar(1.0F, static_cast<float>(std::atan2(y, x))); };
  return {unit(fit.f[0], fit.f[1]), unit(-fit.f[2], -fit.f[3]), static_cast<float>(fit.relief), pick(matches, inliers)};
}

}  // namespace vantage
