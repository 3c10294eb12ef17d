#include "support.h"

#include "consensus.h"

namespace vantage {

double Support::confidence() const {
  constexpr double kEvenOdds = 0.6;
  return weight / (weight + kEvenOdds) * std::max(0.0, 1 - rival_share * rival_share);
}

Support support_of(int view, const Averaged& fit, std::span<const Turn> turns) {
  Support support;
  std::vector<Vote> dissent;
  double most_for = 0;
  double most_against = 0;
  for (size_t i = 0; i < turns.size(); ++i) {
    const Turn& turn = turns[i];
    if (turn.a != view && turn.b != view) {
      continue;
    }
    const int other = turn.a + turn.b - view;
    const double weight = turn.weight() * fit.agreements[i];
    support.weight += weight;
    if (weight > most_for) {
      most_for = weight;
      support.neighbour = other;
    }
    const Attitude proposed = (turn.b == view ? turn.rotation() : turn.rotation().transpose()) * fit.attitudes[other];
    if (fit.agreements[i] < 0.1 && likeness_of(proposed, fit.attitudes[view]) == 0) {
      dissent.push_back({proposed, turn.weight()});
      if (turn.weight() > most_against) {
        most_against = turn.weight();
        support.look_alike = other;
      }
    }
  }
  support.rival_share = consensus(dissent).weight / (support.weight + 1e-9);
  return support;
}

}  // namespace vantage
