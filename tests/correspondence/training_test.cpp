#include "vantage/correspondence/training.h"

#include <gtest/gtest.h>

#include "vantage/correspondence/enumeration.h"
#include "vantage/correspondence/factorised.h"
#include "vantage/correspondence/perceptron.h"
#include "vantage/correspondence/unlabelled.h"

namespace vantage {
namespace {

/// Samples about each centre in turn, with deviation 0.1 and the given correlation.
ClassSamples blobs(const std::vector<Eigen::Vector2d>& centres, double correlation, Random& random) {
  Eigen::MatrixXd samples(2, 1500);
  for (int i = 0; i < samples.cols(); ++i) {
    const double x = random.normal();
    const double y = correlation * x + std::sqrt(1 - correlation * correlation) * random.normal();
    samples.col(i) = centres[i % centres.size()] + 0.1 * Eigen::Vector2d(x, y);
  }
  return {{samples}};
}

}  // namespace

TEST(Training, RecoversAPlantedMixture) {
  Random random(1);
  const ClassSamples samples = blobs({{-1, 0}, {1, 2}, {1, 2}}, 0.8, random);
  for (const DensityFit fit : {DensityFit::kEm, DensityFit::kKMeans}) {
    const GbfNetwork network =
        train_densities({samples}, {1, 2, 0}, {.bases_per_class = 2, .covariance = Covariance::kFull, .fit = fit});
    const Basis& heavy = network.bases[network.bases[0].mean[0] > 0 ? 0 : 1];
    EXPECT_NEAR(std::exp(heavy.log_weight), 2.0 / 3, 0.01);
    EXPECT_NEAR(heavy.mean[1], 2, 0.02);
    EXPECT_NEAR(heavy.covariance(0, 0), 0.01, 0.002);
    EXPECT_NEAR(heavy.covariance(0, 1), 0.008, 0.002);
  }
}

TEST(Training, InfersWhichReadingIsRight) {
  Random random(2);
  ClassSamples samples = blobs({{1, 0}, {1, 0}, {1, 0}, {-1, 0}}, 0, random);
  samples.readings.emplace_back(-samples.readings[0]);
  const Basis basis = train_densities({samples}, {1, 2, 0}, {}).bases[0];
  EXPECT_NEAR(basis.mean[0], 1, 0.02);
  EXPECT_NEAR(basis.covariance(0, 0), 0.01, 0.002);
}

TEST(Training, OutputWeightsLearnTheClassPosterior) {
  Random random(3);
  // At (0, 0) class 0 is twice as dense as class 1.
  const std::vector classes = {blobs({{0, 0}}, 0, random), blobs({{0, 0}, {3, 0}}, 0, random)};
  GbfNetwork network = train_densities({blobs({{0, 0}, {3, 0}}, 0, random)}, {1, 2, 0}, {.bases_per_class = 2});
  train_outputs(network, classes, 1);
  EXPECT_NEAR(GbfDensity(network).classify(Eigen::Vector2d(0, 0))[0], 2.0 / 3, 0.05);
  EXPECT_GT(GbfDensity(network).classify(Eigen::Vector2d(3, 0))[1], 0.99);
}

TEST(Training, ThePerceptronLearnsExclusiveOr) {
  Random random(4);
  const Perceptron network({blobs({{0, 0}, {1, 1}}, 0, random), blobs({{0, 1}, {1, 0}}, 0, random)}, 8, 5, 1);
  for (int corner = 0; corner < 4; ++corner) {
    EXPECT_GT(network.classify(Eigen::Vector2d(corner % 2, corner / 2))[corner % 2 ^ corner / 2], 0.95);
  }
}

TEST(Training, FindsPlantedSlotsAmongShuffledPoints) {
  Random random(5);
  const auto observe = [&](int label, Assignment& order) {
    order = random_assignment(4 - random.below(4) / 3, 4, random);
    Eigen::MatrixXd points(2, order.size());
    for (int i = 0; i < points.cols(); ++i) {
      points.col(i) << order[i] + 0.05 * random.normal(), 0.6 * label * (order[i] % 2) + 0.05 * random.normal();
    }
    return Observation{{{points, {}}}, flat_prior(static_cast<int>(order.size()), 4)};
  };
  Assignment order;
  std::vector<std::vector<Observation>> classes(2);
  for (int i = 0; i < 200; ++i) {
    classes[i % 2].push_back(observe(i % 2, order));
  }
  const GbfDensity density(train_unlabelled(classes, {4, 2, 0}, {.sizes = {1, 2}}));
  std::vector<int> slot_of_planted(4, kClutter);
  for (int i = 0; i < 40; ++i) {
    const Interpretation match = FactorTable(density, observe(i % 2, order)).match();
    EXPECT_GT(match.class_probabilities(density.network())[i % 2], 0.9);
    for (size_t point = 0; point < order.size(); ++point) {
      int& slot = slot_of_planted[order[point]];
      slot = slot == kClutter ? match.assignment[point] : slot;
      EXPECT_EQ(match.assignment[point], slot);
    }
  }
}

}  // namespace vantage
