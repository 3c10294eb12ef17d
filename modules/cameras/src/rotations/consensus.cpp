#include "consensus.h"

#include <limits>
#include <map>
#include <numeric>

namespace vantage {
namespace {

/// Votes within this many radians support each other. A guessed angle can be off by about as much.
constexpr double kVoteReach = 0.6;
/// The true way, its fold and its mirror image.
constexpr int kWaysPerJoint = 3;

class Assembler {
 public:
  Assembler(int views, std::span<const RelativeRotation> edges, std::span<const double> weights,
            const Crowding* crowding)
      : edges_(edges),
        weights_(weights),
        crowding_(crowding),
        groups_(views),
        assembly_{std::vector<Eigen::Matrix3d>(views, Eigen::Matrix3d::Identity()),
                  std::vector<double>(views, std::numeric_limits<double>::max())} {
    std::iota(groups_.begin(), groups_.end(), 0);
    for (int i = 0; i < std::ssize(edges); ++i) {
      rotations_.push_back(edges[i].rotation());
      joints_[std::minmax(edges[i].a, edges[i].b)].edges.push_back(i);
    }
    for (auto& [ends, joint] : joints_) {
      count_votes(ends.first, joint);
    }
  }

  Assembly assemble() && {
    while (!joints_.empty()) {
      const auto best =
          std::ranges::max_element(joints_, {}, [](const auto& entry) { return entry.second.vote.weight; });
      auto [kept, moved] = std::pair<int, int>(best->first);
      if (crowding_ != nullptr && best->second.checked_at != joins_) {
        check_crowding(kept, moved, best->second);
        continue;
      }
      Vote vote = best->second.vote;
      joints_.erase(best);
      if (size_of(kept) < size_of(moved)) {
        std::swap(kept, moved);
        vote.rotation.transposeInPlace();
      }
      join(kept, moved, vote);
    }
    const int largest = std::ranges::max(groups_, {}, [&](int group) { return size_of(group); });
    for (size_t view = 0; view < groups_.size(); ++view) {
      assembly_.holds[view] = groups_[view] == largest ? assembly_.holds[view] : 0;
    }
    return std::move(assembly_);
  }

 private:
  /// The edges between two groups, and the rotation that they vote for to bring the second into the
  /// first's frame.
  struct Joint {
    std::vector<int> edges;
    Vote vote;
    int checked_at = -1;  ///< The number of joins when crowding was last counted.
  };

  [[nodiscard]] std::ptrdiff_t size_of(int group) const { return std::ranges::count(groups_, group); }

  [[nodiscard]] std::vector<Vote> votes_of(int first_group, const Joint& joint) const {
    std::vector<Vote> votes;
    for (const int i : joint.edges) {
      const Eigen::Matrix3d change =
          assembly_.rotations[edges_[i].b].transpose() * rotations_[i] * assembly_.rotations[edges_[i].a];
      votes.push_back({groups_[edges_[i].a] == first_group ? change : change.transpose(), weights_[i]});
    }
    return votes;
  }

  void count_votes(int first_group, Joint& joint) const { joint.vote = consensus(votes_of(first_group, joint)); }

  [[nodiscard]] double crowding_after(int kept, int moved, const Eigen::Matrix3d& change) const {
    double sum = 0;
    for (int b = 0; b < std::ssize(groups_); ++b) {
      if (groups_[b] == moved) {
        const Eigen::RowVector3d viewpoint = assembly_.rotations[b].row(2) * change;
        for (int a = 0; a < std::ssize(groups_); ++a) {
          sum += groups_[a] == kept ? crowding_->of_pair(a, b, viewpoint.dot(assembly_.rotations[a].row(2))) : 0;
        }
      }
    }
    return sum;
  }

  /// Weighs the few best ways to make a joint again, with crowding. That is slow, so only the leading joints get it.
  void check_crowding(int kept, int moved, Joint& joint) const {
    std::vector<Vote> votes = votes_of(kept, joint);
    joint.checked_at = joins_;
    joint.vote.weight = -1;
    for (int way = 0; way < kWaysPerJoint && !votes.empty(); ++way) {
      Vote vote = consensus(votes);
      std::erase_if(votes, [&](const Vote& one) { return likeness_of(one.rotation, vote.rotation) > 0; });
      vote.weight /= 1 + kCrowdingPrice * crowding_after(kept, moved, vote.rotation);
      joint.vote = vote.weight > joint.vote.weight ? vote : joint.vote;
    }
  }

  void join(int kept, int moved, const Vote& vote) {
    ++joins_;
    const bool first_joint = size_of(kept) == 1;
    for (size_t view = 0; view < groups_.size(); ++view) {
      if (groups_[view] == moved) {
        groups_[view] = kept;
        assembly_.rotations[view] *= vote.rotation;
        assembly_.holds[view] = std::min(assembly_.holds[view], vote.weight);
      }
    }
    if (first_joint) {
      assembly_.holds[kept] = vote.weight;
    }
    for (int other = 0; other < std::ssize(groups_); ++other) {
      if (const auto old = joints_.extract(std::minmax(moved, other))) {
        Joint& joint = joints_[std::minmax(kept, other)];
        joint.edges.insert(joint.edges.end(), old.mapped().edges.begin(), old.mapped().edges.end());
        count_votes(std::min(kept, other), joint);
      }
    }
  }

  std::span<const RelativeRotation> edges_;
  std::span<const double> weights_;
  const Crowding* crowding_;
  std::vector<Eigen::Matrix3d> rotations_;
  std::vector<int> groups_;
  std::map<std::pair<int, int>, Joint> joints_;
  Assembly assembly_;
  int joins_ = 0;
};

}  // namespace

double likeness_of(const Eigen::Matrix3d& one, const Eigen::Matrix3d& other) {
  return std::max(0.0, 1 - (3 - one.cwiseProduct(other).sum()) / (kVoteReach * kVoteReach));
}

Vote consensus(std::span<const Vote> votes) {
  Vote best{Eigen::Matrix3d::Identity(), 0};
  for (const Vote& proposal : votes) {
    Vote group{Eigen::Matrix3d::Zero(), 0};
    for (const Vote& vote : votes) {
      const double weight = vote.weight * likeness_of(proposal.rotation, vote.rotation);
      group.rotation += weight * vote.rotation;
      group.weight += weight;
    }
    best = group.weight > best.weight ? group : best;
  }
  return {mean_rotation(best.rotation), best.weight};
}

Assembly assemble_views(int views, std::span<const RelativeRotation> edges, std::span<const double> weights,
                        const Crowding* crowding) {
  return Assembler(views, edges, weights, crowding).assemble();
}

}  // namespace vantage
