#include "vantage/viewpoints/layout.h"

#include <fmt/core.h>

#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/viewpoints/order.h"
#include "vantage/viewpoints/traverse.h"
#include "vantage/visibility/fit_features.h"

namespace vantage {
namespace {

/// Cameras lie on one level ring if they are within this range of elevations.
constexpr double kThickestRing = to_radians(12);
/// Two rows are at least this far apart in elevation, with no view between them.
constexpr double kLeastRowGap = to_radians(4);

/// A short open path through the views, from its lower end. Equal viewpoints follow each other.
std::vector<int> shortest_path(std::span<const Viewpoint> viewpoints, std::vector<int> views) {
  constexpr float kFar = 4;  // Longer than any step.
  // Climbing costs extra, so that the path goes round before it goes up, as a spin does.
  const Eigen::DiagonalMatrix<double, 3> prices(1, 1, 1.5);
  const int count = static_cast<int>(views.size());
  if (count > 2) {
    // One more stop, equally far from all, opens the tour.
    StepCosts costs = StepCosts::Constant(count + 1, count + 1, kFar);
    costs.topLeftCorner(count, count) = StepCosts::NullaryExpr(count, count, [&](int a, int b) {
      const auto distance = static_cast<float>((prices * (viewpoints[views[a]] - viewpoints[views[b]])).norm());
      return distance > 0 ? distance : -kFar;
    });
    Order path = shortest_tour(costs, {}).order;
    std::ranges::rotate(path, std::ranges::find(path, count) + 1);
    path.pop_back();
    views = pick(views, path);
  }
  if (count > 1 && viewpoints[views.front()].z() > viewpoints[views.back()].z()) {
    std::ranges::reverse(views);
  }
  return views;
}

/// The step to each view of a ring from the one before it.
std::vector<double> steps_to(std::span<const Viewpoint> viewpoints, std::span<const int> ring) {
  std::vector<double> steps;
  for (int before = ring.back(); const int view : ring) {
    steps.push_back(wrap_positive(azimuth_of(viewpoints[view]) - azimuth_of(viewpoints[std::exchange(before, view)])));
  }
  return steps;
}

/// Orders the views by azimuth from the end of the widest gap, and says whether that is narrow enough to close them.
bool order_on_circle(std::span<const Viewpoint> viewpoints, std::vector<int>& views) {
  std::ranges::stable_sort(views, {}, [&](int view) { return azimuth_of(viewpoints[view]); });
  const std::vector<double> steps = steps_to(viewpoints, views);
  const auto widest = std::ranges::max_element(steps);
  std::ranges::rotate(views, views.begin() + (widest - steps.begin()));
  return *widest < widest_closed_gap((kTurn - *widest) / static_cast<double>(views.size() - 1));
}

/// The views of each level ring from the lowest, rising. If they do not all lie on such rings, they are one row.
std::vector<std::vector<int>> level_rows(const Reconstruction& scene, std::span<const int> views) {
  const auto elevation = [&](int view) { return elevation_of(scene.pose(view)); };
  std::vector<std::vector<int>> rows;
  for (const int view : best_of(views, views.size(), [&](int one) { return -elevation(one); })) {
    if (rows.empty() || elevation(view) - elevation(rows.back().back()) > kLeastRowGap) {
      rows.emplace_back();
    }
    rows.back().push_back(view);
  }
  for (std::vector<int>& row : rows) {
    if (row.size() < kLeastRowViews || !lies_on_a_circle(scene, row)) {
      return {{views.begin(), views.end()}};
    }
    std::ranges::sort(row);
  }
  return rows;
}

}  // namespace

double elevation_of(const CameraPose& pose) { return std::asin(std::clamp(viewpoint_of(pose).z(), -1.0, 1.0)); }

Viewpoint viewpoint_in(Space space, const CameraPose& pose) {
  return space == Space::kSphere ? viewpoint_of(pose) : viewpoint_at(azimuth_of(viewpoint_of(pose)));
}

bool lies_on_a_circle(const Reconstruction& scene, std::span<const int> views) {
  const std::vector<double> elevations = each_of(views, [&](int view) { return elevation_of(scene.pose(view)); });
  return quantile(elevations, 0.9) - quantile(elevations, 0.1) < kThickestRing;
}

double usual_roll(const Reconstruction& scene, std::span<const int> views) {
  std::array<int, 4> counts{};
  for (const int view : views) {
    ++counts[std::lround(roll_of(scene.pose(view)) / (kPi / 2) + 4) % 4];
  }
  return wrap_signed(kPi / 2 * static_cast<double>(std::ranges::max_element(counts) - counts.begin()));
}

void read_layout(Solution& solution, std::span<const int> leaders, std::optional<Space> required) {
  Reconstruction& scene = solution.scene;
  const std::vector<int> placed = scene.posed();
  const std::vector<int> views = those_of(placed, [&](int view) { return leaders[view] == view; });
  const Space space = required.value_or(lies_on_a_circle(scene, views) ? Space::kCircle : Space::kSphere);
  std::vector<Viewpoint> viewpoints(scene.views(), Viewpoint::UnitX());
  for (const int view : placed) {
    viewpoints[view] = viewpoint_in(space, scene.pose(leaders[view]));
  }

  std::vector<std::vector<int>> rows = space == Space::kCircle ? std::vector(1, views) : level_rows(scene, views);
  solution.closed = space == Space::kSphere || order_on_circle(viewpoints, rows.front());
  if (space == Space::kSphere && rows.size() == 1) {
    rows.front() = shortest_path(viewpoints, views);
  }
  const int first = space == Space::kCircle
                        ? rows.front().front()
                        : std::ranges::min(views, {}, [&](int view) { return viewpoints[view].z(); });
  const double start = azimuth_of(viewpoints[first]);
  change_frame(scene, Eigen::Vector3d::Zero(), about_z(-start), 1);
  std::vector<std::vector<int>> repeats(scene.views());
  for (const int view : placed) {
    viewpoints[view] = viewpoint_at(wrap_positive(azimuth_of(viewpoints[view]) - start),
                                    std::asin(std::clamp(viewpoints[view].z(), -1.0, 1.0)));
    repeats[leaders[view]].insert(leaders[view] == view ? repeats[view].begin() : repeats[leaders[view]].end(), view);
  }
  solution.order.clear();
  solution.rows.assign(scene.views(), 0);
  for (int row = 0; row < std::ssize(rows); ++row) {
    if (rows.size() > 1) {
      std::ranges::stable_sort(rows[row], {}, [&](int view) { return azimuth_of(viewpoints[view]); });
    }
    for (const int leader : rows[row]) {
      for (const int view : repeats[leader]) {
        solution.rows[solution.order.emplace_back(view)] = row;
      }
    }
  }
  solution.held_roll = space == Space::kCircle ? usual_roll(scene, views) : 0;
  if (space == Space::kCircle && solution.steps.camera_motion.fixed) {
    solution.held_roll = median(each_of(views, [&](int view) { return roll_of(scene.pose(view)); }));
  }
  solution.visibility = {space, std::move(viewpoints), {}};
}

void fit_regions(Solution& solution) {
  VisibilityModel& model = solution.visibility;
  model.features = fit_features(
      model.space, pick(model.viewpoints, solution.order),
      sightings_of(pick(solution.words.detected, solution.order), solution.words.vocabulary.size()), kMissPrice);
}

std::vector<Doubt> describe_layout(const Solution& solution) {
  const std::vector<int>& order = solution.order;
  const std::vector<Viewpoint>& viewpoints = solution.visibility.viewpoints;
  if (solution.visibility.space == Space::kSphere) {
    const auto degrees = [&](int view) { return std::lround(to_degrees(std::asin(viewpoints[view].z()))); };
    const auto [lowest, highest] = std::ranges::minmax(order, {}, degrees);
    return {
        {0, "elevations",
         fmt::format("The views lie on a sphere, at elevations from {}° to {}°.", degrees(lowest), degrees(highest))}};
  }
  std::vector<Doubt> facts;
  std::vector<double> steps = steps_to(viewpoints, order);
  if (!solution.closed) {
    facts.push_back(
        {0,
         "open_arc",
         fmt::format("The views cover {:.0f}° of the turn, from {{0}} to {{1}}.", 360 - to_degrees(steps.front())),
         {order.front(), order.back()}});
    steps.front() = 0;
  }
  const size_t widest = std::ranges::max_element(steps) - steps.begin();
  if (steps[widest] > std::max(to_radians(15), 2.5 * median(those_of(steps, [](double step) { return step > 0; })))) {
    facts.push_back({0,
                     "gap",
                     fmt::format("The widest gap is {:.0f}°, between {{0}} and {{1}}.", to_degrees(steps[widest])),
                     {order[(widest + order.size() - 1) % order.size()], order[widest]}});
  }
  return facts;
}

std::vector<int> playing_order(const Solution& layout, std::span<const Viewpoint> viewpoints, std::vector<int> views) {
  if (layout.visibility.space == Space::kSphere) {
    return shortest_path(viewpoints, std::move(views));
  }
  const double start = layout.closed ? 0 : azimuth_of(layout.visibility.viewpoints[layout.order.back()]) / 2 + kPi;
  std::ranges::stable_sort(views, {}, [&](int view) { return wrap_positive(azimuth_of(viewpoints[view]) - start); });
  return views;
}

}  // namespace vantage
