#include "arc_fitter.h"

#include <algorithm>
#include <utility>

#include "vantage/core/angles.h"

namespace vantage {

ArcFitter::ArcFitter(std::span<const Viewpoint> viewpoints, double miss_price)
    : miss_price_(miss_price),
      station_of_(viewpoints.size()),
      occupied_(words_for(static_cast<int>(viewpoints.size()))),
      hits_at_(viewpoints.size()) {
  // A cosine in double precision cannot reliably part directions that are closer than this.
  constexpr double kSameAngle = 1e-6;
  std::vector<std::pair<double, int>> ring;
  for (const Viewpoint& v : viewpoints) {
    const double angle = azimuth_of(v);
    ring.emplace_back(angle > kTurn - kSameAngle ? angle - kTurn : angle, static_cast<int>(ring.size()));
  }
  std::ranges::sort(ring);
  for (std::size_t k = 0; k < ring.size(); ++k) {
    const double previous = k == 0 ? ring.back().first - kTurn : ring[k - 1].first;
    if (k == 0 || ring[k].first - previous > kSameAngle) {
      views_before_.push_back(static_cast<int>(k));
      border_.push_back((previous + ring[k].first) / 2);
    }
    station_of_[ring[k].second] = static_cast<int>(border_.size()) - 1;
  }
  views_before_.push_back(static_cast<int>(ring.size()));
}

void ArcFitter::gather_steps(std::span<const int> seen_by) {
  for (const int view : seen_by) {
    set_bit(occupied_, station_of_[view]);
    ++hits_at_[station_of_[view]];
  }
  steps_.clear();
  const auto gain = [&](int hits, int views) { return hits - miss_price_ * (views - hits); };
  int hits = 0;
  for_each_bit(occupied_, [&](int station) {
    const double before = gain(hits, views_before_[station]);
    hits += std::exchange(hits_at_[station], 0);
    steps_.push_back({station, before, gain(hits, views_before_[station + 1])});
  });
  std::ranges::fill(occupied_, 0);
}

HalfSpace ArcFitter::arc_through(int first, int last) const {
  const int beyond = (last + 1) % static_cast<int>(border_.size());
  return beyond == first ? HalfSpace::everywhere()
                         : HalfSpace::arc(border_[first], wrap_positive(border_[beyond] - border_[first]));
}

HalfSpace ArcFitter::fit(std::span<const int> seen_by) {
  gather_steps(seen_by);
  const auto hits = static_cast<double>(seen_by.size());
  const double whole_turn = hits - miss_price_ * (views_before_.back() - hits);
  double best = 0;
  std::pair<int, int> ends(-1, -1);
  const auto consider = [&](double gain, const Step& first, const Step& last) {
    if (gain > best) {
      best = gain;
      ends = {first.station, last.station};
    }
  };
  const Step* best_start = steps_.data();
  const Step* best_end = nullptr;
  for (const Step& step : steps_) {
    if (step.before < best_start->before) {
      best_start = &step;
    }
    consider(step.after - best_start->before, *best_start, step);
    if (best_end != nullptr) {  // An arc that starts here and runs on through angle 0.
      consider(whole_turn - step.before + best_end->after, step, *best_end);
    }
    if (best_end == nullptr || step.after > best_end->after) {
      best_end = &step;
    }
  }
  return ends.first < 0 ? HalfSpace::nowhere() : arc_through(ends.first, ends.second);
}

}  // namespace vantage
