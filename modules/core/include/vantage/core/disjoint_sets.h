#pragma once

#include <numeric>
#include <vector>

namespace vantage {

/// Union-find over 0 .. count-1.
class DisjointSets {
 public:
  explicit DisjointSets(int count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  int root(int item) {
    while (parents_[item] != item) {
      item = parents_[item] = parents_[parents_[item]];
    }
    return item;
  }

  /// The root of `kept` becomes the root of both.
  void join(int kept, int other) { parents_[root(other)] = root(kept); }

 private:
  std::vector<int> parents_;
};

}  // namespace vantage
