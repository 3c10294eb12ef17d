#include "vantage/correspondence/unlabelled.h"

#include <algorithm>

#include "class_network.h"
#include "kernel.h"
#include "vantage/core/error.h"
#include "vantage/core/parallel.h"
#include "vantage/core/random.h"
#include "vantage/correspondence/factorised.h"

namespace vantage {
namespace {

// How many observations of each class the common ancestor is fitted to.
constexpr size_t kAncestorSamples = 30;
// The presence of a slot that a basis's first observation fills; the others start at its complement.
constexpr double kSeedPresence = 0.9;
// New data often shows a point that was hidden throughout training, and seldom loses one that was always seen.
constexpr double kLeastPresence = 0.2;
constexpr double kLeastAbsence = 2e-4;

/// Weighted sums of the feature vectors that one basis is responsible for.
struct SlotMoments {
  explicit SlotMoments(const FeatureLayout& layout)
      : filled(Eigen::ArrayXd::Zero(layout.slots)),
        count(Eigen::ArrayXd::Zero(layout.size())),
        influence(count),
        first(count),
        second(count) {}

  double mass = 0;
  Eigen::ArrayXd filled;
  Eigen::ArrayXd count;
  Eigen::ArrayXd influence;
  /// Of the residuals from the basis's mean.
  Eigen::ArrayXd first;
  Eigen::ArrayXd second;
};

class HiddenFit {
 public:
  HiddenFit(const FeatureLayout& layout, const UnlabelledOptions& options)
      : layout_(layout), options_(options), kernel_(options.tail, layout.axes) {}

  GbfNetwork network_of(std::vector<Basis> bases) const {
    GbfNetwork network;
    network.layout = layout_;
    network.tail = options_.tail;
    network.bases = std::move(bases);
    return network;
  }

  /// A basis that knows nothing yet.
  Basis blank() const {
    const double variance = options_.spread * options_.spread;
    return {0, Eigen::VectorXd::Zero(layout_.size()),
            variance * Eigen::MatrixXd::Identity(layout_.size(), layout_.size()),
            Eigen::VectorXd::Constant(layout_.slots, 0.5)};
  }

  /// A basis centred on `observation`, with its points in the slots that `parent` gives them.
  Basis seed(const Basis& parent, const Observation& observation) const {
    const auto optima = FactorTable(GbfDensity(network_of({parent})), observation).optima();
    const auto& best = *std::ranges::max_element(optima, {}, &FactorTable::TermOptimum::log_value);
    const Eigen::VectorXd features = arrange(observation.readings[best.reading], best.assignment, layout_);
    Basis child = blank();
    child.mean = features.array().isNaN().select(parent.mean, features);
    for (int slot = 0; slot < layout_.slots; ++slot) {
      child.presence[slot] = std::ranges::count(best.assignment, slot) > 0 ? kSeedPresence : 1 - kSeedPresence;
    }
    return child;
  }

  /// One basis for all of `observations`, started from the fullest so that no slot is left unplaced.
  Basis fit_one(const Basis& parent, const std::vector<Observation>& observations) const {
    const Observation& fullest = *std::ranges::max_element(observations, {}, &Observation::point_count);
    return refine({seed(parent, fullest)}, observations).front();
  }

  std::vector<Basis> refine(std::vector<Basis> bases, const std::vector<Observation>& observations) const {
    for (int iteration = 0; iteration < options_.iterations; ++iteration) {
      const GbfDensity density(network_of(bases));
      std::vector<SlotMoments> moments(bases.size(), SlotMoments(layout_));
      for (const Observation& observation : observations) {
        gather(density, observation, moments);
      }
      for (size_t j = 0; j < bases.size(); ++j) {
        update(bases[j], moments[j], static_cast<double>(observations.size() + bases.size()));
      }
    }
    return bases;
  }

 private:
  void gather(const GbfDensity& density, const Observation& observation, std::vector<SlotMoments>& moments) const {
    const auto optima = FactorTable(density, observation).optima();
    Eigen::ArrayXd logs(optima.size());
    std::ranges::transform(optima, logs.begin(), &FactorTable::TermOptimum::log_value);
    const Eigen::ArrayXd shares = softmax(logs);
    for (int term = 0; term < shares.size(); ++term) {
      const auto& optimum = optima[term];
      if (shares[term] > 1e-4) {
        add(moments[optimum.basis], density.network().bases[optimum.basis],
            arrange(observation.readings[optimum.reading], optimum.assignment, layout_), shares[term]);
      }
    }
  }

  void add(SlotMoments& moments, const Basis& basis, const Eigen::VectorXd& features, double share) const {
    const Eigen::ArrayXd measured = (!features.array().isNaN()).cast<double>();
    const Eigen::ArrayXd residual = (measured > 0).select(features - basis.mean, 0);
    const Eigen::ArrayXd distance = residual.square() / basis.covariance.diagonal().array();
    Eigen::ArrayXd influence = share * measured;
    influence.head(layout_.context) *= kernel_.influence(distance.head(layout_.context).sum());
    for (int slot = 0; slot < layout_.slots; ++slot) {
      const int offset = layout_.offset(slot);
      influence.segment(offset, layout_.axes) *= kernel_.influence(distance.segment(offset, layout_.axes).sum());
      moments.filled[slot] += share * measured.segment(offset, layout_.axes).maxCoeff();
    }
    moments.mass += share;
    moments.count += share * measured;
    moments.influence += influence;
    moments.first += influence * residual;
    moments.second += influence * residual.square();
  }

  void update(Basis& basis, const SlotMoments& moments, double total) const {
    const Eigen::ArrayXd shift = moments.first / (moments.influence + 1e-9);
    const Eigen::ArrayXd scatter = (moments.second - shift * moments.first).max(0);
    const double prior = options_.prior_samples;
    basis.log_weight = std::log((moments.mass + 1) / total);
    basis.mean.array() += shift;
    basis.covariance.diagonal() = (scatter + prior * options_.spread * options_.spread) / (moments.count + prior) +
                                  options_.floor * options_.floor;
    basis.presence =
        kLeastPresence + (1 - kLeastPresence - kLeastAbsence) * (moments.filled + 0.05) / (moments.mass + 0.1);
  }

  FeatureLayout layout_;
  UnlabelledOptions options_;
  RadialKernel kernel_;
};

std::vector<Observation> sample_of_all(const std::vector<std::vector<Observation>>& classes) {
  std::vector<Observation> sample;
  for (const std::vector<Observation>& observations : classes) {
    const size_t stride = 1 + observations.size() / kAncestorSamples;
    for (size_t i = 0; i < observations.size(); i += stride) {
      sample.push_back(observations[i]);
    }
  }
  return sample;
}

std::vector<Basis> fit_class(const HiddenFit& fit, const Basis& ancestor, const std::vector<Observation>& observations,
                             const std::vector<int>& sizes, Random random) {
  const Basis parent = fit.fit_one(ancestor, observations);
  std::vector<Basis> all;
  for (const int size : sizes) {
    std::vector<Basis> bases(size, parent);
    if (size > 1) {
      for (Basis& basis : bases) {
        basis = fit.seed(parent, observations[random.below(static_cast<int>(observations.size()))]);
      }
      bases = fit.refine(bases, observations);
    }
    for (Basis& basis : bases) {
      basis.log_weight -= std::log(sizes.size());
      all.push_back(basis);
    }
  }
  return all;
}

}  // namespace

GbfNetwork train_unlabelled(const std::vector<std::vector<Observation>>& classes, const FeatureLayout& layout,
                            const UnlabelledOptions& options) {
  if (classes.empty() || std::ranges::any_of(classes, [](const auto& members) { return members.empty(); })) {
    throw InputError("every class needs an observation to train on");
  }
  const HiddenFit fit(layout, options);
  const Basis ancestor = fit.fit_one(fit.blank(), sample_of_all(classes));
  GbfNetwork network = fit.network_of({});
  set_class_bases(network, parallel_map(static_cast<int>(classes.size()), [&](int i) {
                    return fit_class(fit, ancestor, classes[i], options.sizes, Random(options.seed, i));
                  }));
  return network;
}

}  // namespace vantage
