#include "vantage/correspondence/joint.h"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "kernel.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Where row `row` starts in Block::rows.
constexpr int packed_row(int row) { return row * (row + 3) / 2; }

}  // namespace

/// One observation's search through the assignments of every block.
template <int kAxes>
class JointMatcher::Walk {
 public:
  Walk(const JointMatcher& matcher, const Observation& observation, double log_rival)
      : matcher_(matcher),
        layout_(matcher.layout_),
        log_prior_(observation.log_prior),
        kernel_(matcher.tail_, layout_.size()),
        features_(layout_.size()),
        log_best_(static_cast<float>(log_rival)) {
    for (const Reading& reading : observation.readings) {
      points_.leftCols(layout_.slots) = reading.points.cast<float>();
      features_.head(layout_.context) = reading.context.cast<float>();
      for (const Block& block : matcher.blocks_) {
        walk(block);
      }
    }
  }

  Interpretation result() {
    Interpretation match;
    if (leaves_.empty()) {
      return match;
    }
    float most = kLogZero;
    for (const Leaf& leaf : leaves_) {
      most = std::max(most, leaf.logs.maxCoeff());
    }
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(kLanes * std::ssize(matcher_.blocks_));
    std::vector<double> by_order(kFactorials[layout_.slots]);
    for (const Leaf& leaf : leaves_) {
      const Lanes values = (leaf.logs - most).max(-80.F).exp();
      sums.segment<kLanes>(leaf.block * kLanes) += values.cast<double>().matrix();
      by_order[leaf.order] += values.sum();
    }
    const auto best = std::ranges::max_element(by_order);
    match.log_evidence = most + std::log(sums.sum());
    match.shares = sums.head(matcher_.bases_) / sums.sum();
    match.log_best = most + std::log(*best);
    match.assignment = assignment_at(static_cast<Order>(best - by_order.begin()));
    return match;
  }

 private:
  /// The rank, in dictionary order, of the list of the slots' points.
  using Order = int;
  static constexpr std::array<int, kMaxJointSlots + 1> kFactorials = {1, 1, 2, 6, 24, 120, 720};

  struct Leaf {
    Lanes logs;
    Eigen::Index block;
    Order order;
  };

  Assignment assignment_at(Order order) const {
    std::vector<int> free = all_indices(layout_.slots);
    Assignment assignment(layout_.slots);
    for (int slot = 0; slot < layout_.slots; ++slot) {
      const auto point = free.begin() + order / kFactorials[free.size() - 1];
      order %= kFactorials[free.size() - 1];
      assignment[*point] = slot;
      free.erase(point);
    }
    return assignment;
  }

  /// Row `row` of W (x - mean), from the first `known` features only.
  Lanes partial_residual(int row, int known) const {
    const Lanes* weights = &block_->rows[packed_row(row)];
    Lanes residual = weights[0];
    for (int i = 0; i < known; ++i) {
      residual += weights[1 + i] * features_[i];
    }
    return residual;
  }

  void update_limit() {
    limit_ = kernel_.distance_at<Lanes>(log_best_ + static_cast<float>(matcher_.log_cutoff_) - block_->log_scale);
  }

  bool in_reach(const Lanes& distance) const { return (distance - limit_).minCoeff() < 0; }

  void walk(const Block& block) {
    block_ = &block;
    update_limit();
    Lanes distance = Lanes::Zero();
    for (int row = 0; row < layout_.context; ++row) {
      distance += partial_residual(row, row + 1).square();
    }
    if (in_reach(distance)) {
      fill(0, (1U << layout_.slots) - 1, 0, distance, 0);
    }
  }

  void fill(int slot, unsigned free, Order order, const Lanes& distance, float log_prior) {
    const int offset = layout_.offset(slot);
    std::array<Lanes, kAxes> expected;
    for (int axis = 0; axis < kAxes; ++axis) {
      expected[axis] = partial_residual(offset + axis, offset);
    }
    for (unsigned rest = free; rest != 0; rest &= rest - 1, order += kFactorials[layout_.slots - 1 - slot]) {
      const int point = std::countr_zero(rest);
      Lanes extended = distance;
      for (int axis = 0; axis < kAxes; ++axis) {
        const Lanes* weights = &block_->rows[packed_row(offset + axis) + 1 + offset];
        Lanes residual = expected[axis];
        for (int i = 0; i <= axis; ++i) {
          residual += weights[i] * points_(i, point);
        }
        extended += residual.square();
      }
      if (!in_reach(extended) || log_prior_(point, slot) <= kLogZero) {
        continue;
      }
      const float prior = log_prior + static_cast<float>(log_prior_(point, slot));
      if (slot + 1 == layout_.slots) {
        record(order, block_->log_scale + prior + kernel_.log_density(extended));
      } else {
        features_.segment<kAxes>(offset) = points_.col(point);
        fill(slot + 1, free & ~(1U << point), order, extended, prior);
      }
    }
  }

  void record(Order order, const Lanes& logs) {
    leaves_.push_back({logs, block_ - matcher_.blocks_.data(), order});
    // A new limit costs an exponential, which a slight gain does not repay.
    if (logs.maxCoeff() > log_best_ + 0.5F) {
      log_best_ = logs.maxCoeff();
      update_limit();
    }
  }

  const JointMatcher& matcher_;
  FeatureLayout layout_;
  const Eigen::MatrixXd& log_prior_;
  RadialKernel kernel_;
  Eigen::Matrix<float, kAxes, kMaxJointSlots> points_;
  Eigen::VectorXf features_;
  const Block* block_ = nullptr;
  /// The distance at which each basis of the block falls under the cutoff.
  Lanes limit_;
  float log_best_;
  std::vector<Leaf> leaves_;
};

JointMatcher::JointMatcher(const GbfNetwork& network, double cutoff)
    : layout_(network.layout),
      tail_(network.tail),
      log_cutoff_(std::log(cutoff)),
      bases_(static_cast<int>(network.bases.size())),
      blocks_((bases_ + kLanes - 1) / kLanes) {
  if (layout_.slots < 1 || layout_.slots > kMaxJointSlots || layout_.axes < 2 || layout_.axes > 3) {
    throw std::invalid_argument("JointMatcher: unsupported layout");
  }
  for (int j = 0; j < bases_; ++j) {
    const Basis& basis = network.bases[j];
    const Eigen::MatrixXd white = whitening(basis.covariance);
    const Eigen::VectorXd centre = white * basis.mean;
    Block& block = blocks_[j / kLanes];
    const int lane = j % kLanes;
    block.log_scale[lane] = static_cast<float>(basis.log_weight + log_determinant(white));
    block.rows.resize(packed_row(layout_.size()), Lanes::Zero());
    for (int row = 0; row < layout_.size(); ++row) {
      block.rows[packed_row(row)][lane] = static_cast<float>(-centre[row]);
      for (int i = 0; i <= row; ++i) {
        block.rows[packed_row(row) + 1 + i][lane] = static_cast<float>(white(row, i));
      }
    }
  }
}

Interpretation JointMatcher::match(const Observation& observation, double log_rival) const {
  if (observation.point_count() != layout_.slots) {
    throw std::invalid_argument("JointMatcher: needs one point per slot");
  }
  return layout_.axes == 2 ? Walk<2>(*this, observation, log_rival).result()
                           : Walk<3>(*this, observation, log_rival).result();
}

}  // namespace vantage
