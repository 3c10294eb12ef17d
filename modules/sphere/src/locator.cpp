#include "vantage/sphere/locator.h"

#include "consensus.h"
#include "support.h"

namespace vantage {
namespace {

constexpr int kLocatingPartners = 8;

}  // namespace

Locator::Locator(std::span<const Sketch> sketches, std::vector<Attitude> attitudes, double chance)
    : sketches_(sketches), attitudes_(std::move(attitudes)), chance_(chance), signatures_(sketches) {}

Location Locator::locate(const Sketch& sketch) const {
  Location location;
  for (const int view : signatures_.nearest(sketch, kLocatingPartners)) {
    std::vector<Match> matches = match_views(sketches_[view], sketch, {});
    location.neighbours.push_back({view, {}, similarity(sketches_[view], sketch, matches), std::move(matches)});
  }
  std::ranges::stable_sort(location.neighbours, std::greater(), &Comparison::similarity);

  // The picture is number 0, and its neighbours follow.
  std::vector<Attitude> attitudes(1);
  std::vector<Turn> turns;
  std::vector<Vote> votes;
  for (const Comparison& neighbour : location.neighbours) {
    const int view = neighbour.view;
    if (std::optional<Turn> turn = measure_turn(sketches_[view], sketch, neighbour.matches, chance_)) {
      turn->a = static_cast<int>(attitudes.size());
      turns.push_back(*turn);
      votes.push_back({turn->rotation() * attitudes_[view], turn->weight()});
      votes.push_back({turn->mirrored().rotation() * attitudes_[view], kMirroredTrust * turn->weight()});
    }
    attitudes.push_back(attitudes_[view]);
  }
  attitudes.front() = consensus(votes).rotation;
  const Averaged fit = average_turns(std::move(attitudes), 1, turns);
  location.attitude = fit.attitudes.front();
  location.support = support_of(0, fit, turns);
  for (int* view : {&location.support.neighbour, &location.support.look_alike}) {
    *view = *view < 0 ? -1 : location.neighbours[*view - 1].view;
  }
  return location;
}

}  // namespace vantage
