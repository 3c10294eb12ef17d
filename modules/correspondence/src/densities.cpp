#include <algorithm>

#include "class_network.h"
#include "kernel.h"
#include "vantage/core/error.h"
#include "vantage/core/parallel.h"
#include "vantage/core/random.h"
#include "vantage/core/sequences.h"
#include "vantage/correspondence/training.h"

namespace vantage {
namespace {

constexpr int kKMeansStartRounds = 4;
// Smaller responsibilities are left out of the estimates, which makes them nearly linear in the samples.
constexpr double kLeastResponsibility = 1e-3;

/// One class's mixture, between the steps of EM.
class ClassMixture {
 public:
  ClassMixture() = default;
  ClassMixture(const ClassSamples& samples, const DensityOptions& options, Random random)
      : options_(options), count_(samples.readings.front().cols()) {
    features_.resize(count_ * std::ssize(samples.readings), samples.readings.front().rows());
    for (int reading = 0; reading < std::ssize(samples.readings); ++reading) {
      features_.middleRows(reading * count_, count_) = samples.readings[reading].transpose();
    }
    std::vector<int> order = all_indices(count_);
    std::shuffle(order.begin(), order.end(), random.engine());
    bases_.resize(std::min<size_t>(options.bases_per_class, count_));
    for (size_t j = 0; j < bases_.size(); ++j) {
      bases_[j].mean = features_.row(order[j]);
    }
    members_.resize(bases_.size());
    for (int round = 0; round < kKMeansStartRounds; ++round) {
      assign_to_nearest();
      estimate_means();
    }
  }

  const std::vector<Basis>& bases() const { return bases_; }

  /// The first half of the M step. Returns the covariance within the bases, pooled.
  Eigen::MatrixXd estimate_scatter() {
    estimate_means();
    pooled_ = Eigen::MatrixXd::Zero(features_.cols(), features_.cols());
    for (size_t j = 0; j < bases_.size(); ++j) {
      Eigen::MatrixXd residuals(features_.cols(), members_[j].size());
      for (int i = 0; i < residuals.cols(); ++i) {
        const Member& member = members_[j][i];
        residuals.col(i) = (features_.row(member.row).transpose() - bases_[j].mean) * std::sqrt(member.influence);
      }
      bases_[j].covariance = residuals * residuals.transpose();
      pooled_ += bases_[j].covariance / static_cast<double>(count_);
    }
    return pooled_;
  }

  /// The second half, given the mean of all classes' pooled covariances.
  void estimate_covariances(const Eigen::MatrixXd& common) {
    const Eigen::MatrixXd usual = pooled_ + options_.sharing * (common - pooled_);
    for (size_t j = 0; j < bases_.size(); ++j) {
      double mass = 0;
      for (const Member& member : members_[j]) {
        mass += member.responsibility;
      }
      Basis& basis = bases_[j];
      basis.log_weight = std::log((mass + 1) / static_cast<double>(count_ + std::ssize(bases_)));
      basis.covariance = (basis.covariance + options_.prior_samples * usual) / (mass + options_.prior_samples);
      basis.covariance.diagonal().array() += options_.floor * options_.floor;
      if (options_.covariance == Covariance::kDiagonal) {
        basis.covariance = Eigen::VectorXd(basis.covariance.diagonal()).asDiagonal();
      }
    }
  }

  /// The E step.
  void assign() { options_.fit == DensityFit::kEm ? assign_by_likelihood() : assign_to_nearest(); }

 private:
  struct Member {
    Eigen::Index row;
    double responsibility;
    double influence;
  };

  /// The squared length of W (x - mean) for the first `rows` rows x, with W lower triangular.
  Eigen::ArrayXd distances(const Eigen::MatrixXd& white, const Eigen::VectorXd& mean, Eigen::Index rows) const {
    const Eigen::VectorXd centre = white * mean;
    Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(rows);
    Eigen::ArrayXd residual(rows);
    for (int i = 0; i < white.rows(); ++i) {
      residual = white(i, i) * features_.col(i).head(rows).array() - centre[i];
      for (int k = 0; k < i; ++k) {
        if (white(i, k) != 0) {
          residual += white(i, k) * features_.col(k).head(rows).array();
        }
      }
      sum += residual.square();
    }
    return sum;
  }

  void assign_to_nearest() {
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(features_.cols(), features_.cols());
    Eigen::ArrayXXd distance(count_, bases_.size());
    for (int j = 0; j < distance.cols(); ++j) {
      distance.col(j) = distances(identity, bases_[j].mean, count_);
      members_[j].clear();
    }
    for (Eigen::Index row = 0; row < count_; ++row) {
      Eigen::Index nearest = 0;
      distance.row(row).minCoeff(&nearest);
      members_[nearest].push_back({row, 1, 1});
    }
  }

  void assign_by_likelihood() {
    const RadialKernel kernel(options_.tail, features_.cols());
    Eigen::ArrayXXd distance(features_.rows(), bases_.size());
    Eigen::ArrayXXd shares(features_.rows(), bases_.size());
    for (int j = 0; j < distance.cols(); ++j) {
      const Eigen::MatrixXd white = whitening(bases_[j].covariance);
      distance.col(j) = distances(white, bases_[j].mean, features_.rows());
      shares.col(j) =
          kernel.log_density<Eigen::ArrayXd>(distance.col(j)) + bases_[j].log_weight + log_determinant(white);
    }
    // Seen this way, a row holds every reading of one sample under every basis.
    Eigen::Map<Eigen::ArrayXXd> by_sample(shares.data(), count_, shares.size() / count_);
    by_sample.colwise() -= by_sample.rowwise().maxCoeff().eval();
    by_sample = by_sample.exp();
    by_sample.colwise() /= by_sample.rowwise().sum().eval();
    for (int j = 0; j < shares.cols(); ++j) {
      members_[j].clear();
      for (Eigen::Index row = 0; row < shares.rows(); ++row) {
        if (const double share = shares(row, j); share > kLeastResponsibility) {
          members_[j].push_back({row, share, share * kernel.influence(distance(row, j))});
        }
      }
    }
  }

  void estimate_means() {
    for (size_t j = 0; j < bases_.size(); ++j) {
      Eigen::VectorXd sum = Eigen::VectorXd::Zero(features_.cols());
      double total = 0;
      for (const Member& member : members_[j]) {
        sum += member.influence * features_.row(member.row).transpose();
        total += member.influence;
      }
      if (total > 0) {
        bases_[j].mean = sum / total;
      }
    }
  }

  DensityOptions options_;
  Eigen::Index count_ = 0;
  /// One row per sample, reading after reading.
  Eigen::MatrixXd features_;
  std::vector<Basis> bases_;
  std::vector<std::vector<Member>> members_;
  Eigen::MatrixXd pooled_;
};

}  // namespace

GbfNetwork train_densities(const std::vector<ClassSamples>& classes, const FeatureLayout& layout,
                           const DensityOptions& options) {
  const auto is_empty = [](const ClassSamples& samples) {
    return samples.readings.empty() || samples.readings.front().cols() == 0;
  };
  if (classes.empty() || std::ranges::any_of(classes, is_empty)) {
    throw InputError("every class needs a sample to train on");
  }
  DensityOptions used = options;
  used.tail = options.covariance == Covariance::kFull ? options.tail : kGaussianTail;
  const int count = static_cast<int>(classes.size());
  std::vector<ClassMixture> mixtures =
      parallel_map(count, [&](int i) { return ClassMixture(classes[i], used, Random(options.seed, i)); });
  for (int iteration = 0; iteration <= options.iterations; ++iteration) {
    Eigen::MatrixXd common = Eigen::MatrixXd::Zero(layout.size(), layout.size());
    for (const Eigen::MatrixXd& pooled : parallel_map(count, [&](int i) { return mixtures[i].estimate_scatter(); })) {
      common += pooled / count;
    }
    parallel_for(count, [&](int i) {
      mixtures[i].estimate_covariances(common);
      if (iteration < options.iterations) {
        mixtures[i].assign();
      }
    });
  }
  GbfNetwork network;
  network.layout = layout;
  network.covariance = used.covariance;
  network.tail = used.tail;
  set_class_bases(network, parallel_map(count, [&](int i) { return mixtures[i].bases(); }));
  return network;
}

}  // namespace vantage
