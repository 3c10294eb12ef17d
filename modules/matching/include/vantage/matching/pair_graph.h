#pragma once

#include <compare>
#include <map>
#include <span>
#include <vector>

#include "vantage/matching/match.h"

namespace vantage {

/// Two different views, the lower number first.
struct ViewPair {
  int a = 0;
  int b = 0;

  static ViewPair of(int one, int other) { return one < other ? ViewPair{one, other} : ViewPair{other, one}; }
  auto operator<=>(const ViewPair&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm on <=>.
};

/// The matches of those pairs of views that some stage has asked for. The sketches must outlive it.
class PairGraph {
 public:
  PairGraph(std::span<const Sketch> sketches, const Rig& rig) : sketches_(sketches), rig_(rig) {}

  /// Matches the pairs that are new, in parallel, and returns those.
  std::vector<ViewPair> add(std::vector<ViewPair> wanted);

  [[nodiscard]] std::span<const Sketch> sketches() const { return sketches_; }
  [[nodiscard]] int views() const { return static_cast<int>(sketches_.size()); }
  [[nodiscard]] const Rig& rig() const { return rig_; }
  [[nodiscard]] const std::map<ViewPair, std::vector<Match>>& pairs() const { return pairs_; }

  /// With `from` as picture a. Empty if the pair has not been added.
  [[nodiscard]] std::vector<Match> matches(int from, int to) const;
  /// Those of them that fit one rigid turn.
  [[nodiscard]] std::vector<Match> rigid_matches(int from, int to) const;
  [[nodiscard]] float similarity(int one, int other) const;

 private:
  std::span<const Sketch> sketches_;
  Rig rig_;
  std::map<ViewPair, std::vector<Match>> pairs_;
};

/// Each view of a sequence with the next `reach` views, going on from the last to the first if it is closed.
std::vector<ViewPair> pairs_along(std::span<const int> sequence, int reach, bool closed);

}  // namespace vantage
