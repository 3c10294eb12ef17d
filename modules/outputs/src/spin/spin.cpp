#include "vantage/outputs/spin/spin.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "shots.h"
#include "vantage/core/angles.h"
#include "vantage/core/error.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Degrees of elevation within which four views in five lie, on a walk that makes a better spin by azimuth than by
/// its path.
constexpr double kLevelWalk = 20;
/// Degrees. A row on the sphere with no wider gap goes all the way round.
constexpr double kWidestGapInARing = 60;
/// Steps within this share of the usual one are the turntable's even steps, measured with some error.
constexpr double kEvenStep = 0.25;

double positive_degrees(double angle) { return to_degrees(wrap_positive(to_radians(angle))); }

bool is_level_walk(const Result& result, const std::vector<int>& views) {
  std::vector<double> elevations = each_of(
      views, [&](int view) { return to_degrees(std::asin(std::clamp(result.views[view].viewpoint[2], -1.0, 1.0))); });
  return quantile(elevations, 0.9) - quantile(elevations, 0.1) < kLevelWalk;
}

/// Sorts by azimuth, from the end of the widest gap, whose degrees it returns.
double sort_by_azimuth(const Result& result, std::vector<int>& views) {
  std::ranges::stable_sort(views, {}, [&](int view) { return result.views[view].angle; });
  std::vector<double> gaps{result.views[views.front()].angle + 360 - result.views[views.back()].angle};
  for (size_t i = 1; i < views.size(); ++i) {
    gaps.push_back(result.views[views[i]].angle - result.views[views[i - 1]].angle);
  }
  const auto widest = std::ranges::max_element(gaps);
  if (*widest > kWidestGapInARing) {
    std::ranges::rotate(views, views.begin() + (widest - gaps.begin()));
  }
  return *widest;
}

/// A path over the sphere, from the end at which it mostly turns as a ring does.
std::vector<int> with_rising_azimuth(const Result& result, std::vector<int> path) {
  double rightward = 0;
  for (size_t i = 1; i < path.size(); ++i) {
    const auto& from = result.views[path[i - 1]].viewpoint;
    const auto& to = result.views[path[i]].viewpoint;
    rightward += from[0] * to[1] - from[1] * to[0];
  }
  if (rightward < 0) {
    std::ranges::reverse(path);
  }
  return path;
}

/// The views of each row in the order of the turn. Sets whether the spin is level and closed.
std::vector<std::vector<int>> rows_of(const Result& result, const std::vector<int>& views, Spin& spin) {
  spin.closed = is_ring(result);
  if (!result.on_sphere) {
    return {views};
  }
  std::map<int, std::vector<int>> by_row;
  for (const int view : views) {
    by_row[result.views[view].row].push_back(view);
  }
  spin.level = by_row.size() > 1 || is_level_walk(result, views);
  if (!spin.level) {
    return {with_rising_azimuth(result, views)};
  }
  std::vector<std::vector<int>> rows;
  for (auto& [row, members] : by_row) {
    spin.closed |= sort_by_azimuth(result, members) <= kWidestGapInARing;
    rows.push_back(std::move(members));
  }
  return rows;
}

/// The view that `options.first` names, or the one that was chosen for its position.
int named_start(const Result& result, const std::vector<int>& views, const std::string& name) {
  const int named = find_view(result, name);
  const std::vector<int> first = first_shots(result);
  const auto found = std::ranges::find(views, first[named], [&](int view) { return first[view]; });
  if (found == views.end()) {
    const ViewResult& view = result.views[named];
    throw InputError(fmt::format("{} cannot be first: it was {}", view.image,
                                 view.placed() ? "flagged" : "left out as " + view.status));
  }
  return *found;
}

/// Whether an open spin must run backwards to begin with `start`.
bool starts_at_far_end(const Result& result, const std::vector<std::vector<int>>& rows, int start, bool reverse) {
  for (const std::vector<int>& row : rows) {
    if (row.back() == start || (row.front() == start && !reverse)) {
      return row.back() == start;
    }
  }
  throw InputError(fmt::format("{} cannot be first: the views are not a full turn, and run from {} to {}",
                               result.views[start].image, result.views[reverse ? rows[0].back() : rows[0][0]].image,
                               result.views[reverse ? rows[0][0] : rows[0].back()].image));
}

std::vector<SpinPosition> positions_of(const Result& result, const Spin& spin, std::vector<int> views, int start,
                                       bool reverse) {
  const double sign = reverse ? -1 : 1;
  const auto from_start = [&](int view) {
    return std::remainder(sign * (result.views[view].angle - result.views[start].angle), 360);
  };
  if (reverse) {
    std::ranges::reverse(views);
  }
  if (spin.closed) {
    std::ranges::rotate(views, std::ranges::min_element(views, {}, [&](int view) {
                          return std::pair(std::abs(from_start(view)), view != start);
                        }));
  }
  std::vector<SpinPosition> positions{{views.front(), spin.level ? from_start(views.front()) : 0}};
  for (size_t i = 1; i < views.size(); ++i) {
    const ViewResult& from = result.views[views[i - 1]];
    const ViewResult& to = result.views[views[i]];
    // Neighbours whose angles are out of order by a hair do not make a whole turn.
    const double step = std::max(0.0, positive_degrees(sign * (to.angle - from.angle) + 5) - 5);
    positions.push_back({views[i], positions.back().turn + (spin.level ? step : degrees_between(from, to))});
  }
  return positions;
}

/// Makes nearly equal steps equal, so that the spin does not stutter with the error of its angles.
void even_out(std::vector<SpinPosition>& positions, bool closed) {
  std::vector<double> steps;
  for (size_t i = 1; i < positions.size(); ++i) {
    steps.push_back(positions[i].turn - positions[i - 1].turn);
  }
  if (closed) {
    steps.push_back(positions.front().turn + 360 - positions.back().turn);
  }
  const double usual = median(steps);
  const auto is_even = [&](double step) { return std::abs(step - usual) <= kEvenStep * usual; };
  double sum = 0;
  for (const double step : steps) {
    sum += is_even(step) ? step : 0;
  }
  const auto even = static_cast<double>(std::ranges::count_if(steps, is_even));
  for (size_t i = 1; i < positions.size(); ++i) {
    positions[i].turn = positions[i - 1].turn + (is_even(steps[i - 1]) ? sum / even : steps[i - 1]);
  }
}

/// The positions nearest to `count` turns that are `step` apart, by dynamic programming. Showing one twice costs as
/// much as being a whole step off.
std::vector<int> evenly_spaced(const std::vector<SpinPosition>& positions, int count, double step) {
  const int size = static_cast<int>(positions.size());
  std::vector<double> costs(size, HUGE_VAL);
  costs[0] = 0;
  cv::Mat1i previous(count, size);
  for (int frame = 1; frame < count; ++frame) {
    double least_before = HUGE_VAL;
    for (int at = 0, best_before = 0; at < size; ++at) {
      const double stay = costs[at];
      previous(frame, at) = stay + step * step < least_before ? at : best_before;
      costs[at] = std::min(stay + step * step, least_before) + std::pow(positions[at].turn - frame * step, 2);
      if (stay < least_before) {
        least_before = stay;
        best_before = at;
      }
    }
  }
  std::vector<int> frames(count, static_cast<int>(std::ranges::min_element(costs) - costs.begin()));
  for (int frame = count - 1; frame > 0; --frame) {
    frames[frame - 1] = previous(frame, frames[frame]);
  }
  return frames;
}

void choose_frames(Spin& spin, std::optional<int> wanted) {
  std::vector<int> sizes;
  double span = 0;
  for (const SpinRow& row : spin.rows) {
    sizes.push_back(static_cast<int>(row.positions.size()));
    span = std::max(span, row.positions.back().turn);
  }
  if (wanted > std::ranges::max(sizes)) {
    throw InputError(fmt::format("{} frames are too many: {} sound positions were photographed{}", wanted.value_or(0),
                                 std::ranges::max(sizes), sizes.size() > 1 ? " in the fullest row" : ""));
  }
  const int count = wanted.value_or(median(sizes));
  for (SpinRow& row : spin.rows) {
    if (wanted || std::ssize(row.positions) != count) {
      row.frames = evenly_spaced(row.positions, count, spin.closed ? 360.0 / count : span / std::max(count - 1, 1));
    } else {
      row.frames = all_indices(count);
    }
  }
}

/// Gives a reason to every view that the spin does not show and that has none yet.
void list_the_rest(const Result& result, Spin& spin) {
  std::vector<std::optional<std::string>> reasons;
  for (const ViewResult& view : result.views) {
    const std::string cause = view.detail.empty() ? "" : ": " + view.detail;
    reasons.emplace_back(view.placed() ? "not in a chosen row" : view.status + cause);
  }
  for (const DroppedView& dropped : std::exchange(spin.dropped, {})) {
    reasons[dropped.view] = dropped.reason;
  }
  for (const SpinRow& row : spin.rows) {
    for (const SpinPosition& position : row.positions) {
      reasons[position.view] = "between evenly spaced frames";
    }
    for (const int frame : row.frames) {
      reasons[row.positions[frame].view].reset();
    }
  }
  for (int view = 0; view < std::ssize(reasons); ++view) {
    if (const auto& reason = reasons[view]) {
      spin.dropped.push_back({view, *reason});
    }
  }
}

}  // namespace

Spin choose_spin(const Result& result, const SpinOptions& options) {
  Spin spin;
  const std::vector<int> views = best_shots(result, spin.dropped);
  if (views.empty()) {
    throw InputError("the result has no sound placed image to export");
  }
  std::vector<std::vector<int>> rows = rows_of(result, views, spin);
  if (const auto& row = options.row) {
    if (*row < 0 || *row >= std::ssize(rows)) {
      throw InputError(fmt::format("there is no row {}: the rows go from 0 to {}", *row, rows.size() - 1));
    }
    rows = {rows[*row]};
  }
  bool reverse = options.reverse;
  int start = reverse && !spin.closed ? rows.front().back() : rows.front().front();
  if (!options.first.empty()) {
    start = named_start(result, views, options.first);
    reverse = spin.closed ? reverse : starts_at_far_end(result, rows, start, reverse);
  }
  for (const std::vector<int>& row : rows) {
    spin.rows.push_back({positions_of(result, spin, row, start, reverse), {}});
    even_out(spin.rows.back().positions, spin.closed);
  }
  spin.reversed = reverse;
  choose_frames(spin, options.frames);
  list_the_rest(result, spin);
  return spin;
}

}  // namespace vantage
