// Weighted likelihood classification of one observation by 64 diagonal bases: factorised, and by enumeration.

#include <benchmark/benchmark.h>

#include "vantage/correspondence/enumeration.h"
#include "vantage/correspondence/factorised.h"

namespace vantage {
namespace {

constexpr int kBases = 64;

GbfDensity random_density(int points) {
  GbfNetwork network;
  network.layout = {points, 2, 0};
  network.outputs = Eigen::MatrixXd::Constant(8, kBases, 1.0 / 8);
  const int size = network.layout.size();
  for (int j = 0; j < kBases; ++j) {
    network.bases.push_back({0, Eigen::VectorXd::Random(size), 0.1 * Eigen::MatrixXd::Identity(size, size), {}});
  }
  return GbfDensity(network);
}

void classify(benchmark::State& state, Interpretation (*method)(const GbfDensity&, const Observation&)) {
  const int points = static_cast<int>(state.range(0));
  const GbfDensity density = random_density(points);
  const Observation observation{{{Eigen::MatrixXd::Random(2, points), {}}}, flat_prior(points, points)};
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(method(density, observation).class_probabilities(density.network()));
  }
}

Interpretation factorised_sum(const GbfDensity& density, const Observation& observation) {
  return FactorTable(density, observation).sum();
}

BENCHMARK_CAPTURE(classify, factorised, factorised_sum)->Arg(5)->Arg(10)->Arg(12)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(classify, enumerated, match_by_enumeration)->Arg(5)->Arg(10)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace vantage
