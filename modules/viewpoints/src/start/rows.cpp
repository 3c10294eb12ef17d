#include <fmt/core.h>

#include "ring.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/viewpoints/layout.h"

namespace vantage {
namespace {

/// The sphere bears a ring out if four views in five lie within this angle of their place in it.
constexpr double kAgreeingAngle = to_radians(25);
/// How far the sphere's guessed angles leave a row's elevation off.
constexpr double kElevationDeviation = to_radians(5);

/// The views by the nearest peak in the density of their elevations, from the lowest row up. Guessed angles leave no
/// clear gap between two rows.
std::vector<std::vector<int>> rough_rows(const Reconstruction& sphere) {
  const std::vector<int> views = sphere.posed();
  const auto apart = [&](int view, int degrees) { return elevation_of(sphere.pose(view)) - to_radians(degrees); };
  const auto density = [&](int degrees) {
    double sum = 0;
    for (const int view : views) {
      sum += std::exp(-2 * std::pow(apart(view, degrees) / kElevationDeviation, 2));
    }
    return sum;
  };
  std::vector<int> peaks;
  for (int degrees = -90; degrees <= 90; ++degrees) {
    if (density(degrees) > std::max({density(degrees - 1), density(degrees + 1), kLeastRowViews / 2.0})) {
      peaks.push_back(degrees);
    }
  }
  std::vector<std::vector<int>> rows(peaks.size());
  for (const int view : peaks.empty() ? std::vector<int>() : views) {
    const auto nearest = std::ranges::min_element(peaks, {}, [&](int peak) { return std::abs(apart(view, peak)); });
    rows[nearest - peaks.begin()].push_back(view);
  }
  return rows;
}

/// The azimuth of a level camera by the way that it faces, which overhead still holds while its place says nothing.
double facing_of(const CameraPose& pose, double held) {
  const Eigen::Vector3d right = rolled(pose, -held).rotation.row(0);
  return std::atan2(-right.x(), right.y());
}

/// From a ring's angles to the sphere's azimuths.
struct Phase {
  double sense = 1;
  double offset = 0;
  std::ptrdiff_t agreeing = 0;
};

Phase phase_of(const Ring& ring, const Reconstruction& sphere, double held) {
  Phase best;
  for (const double sense : {1, -1}) {
    std::vector<double> offsets;
    std::complex<double> sum;
    for (size_t place = 0; place < ring.links.size(); ++place) {
      offsets.push_back(facing_of(sphere.pose(ring.links[place].from), held) - sense * ring.angles[place]);
      sum += std::polar(1.0, offsets.back());
    }
    const auto agreeing = std::ranges::count_if(
        offsets, [&](double offset) { return std::abs(wrap_signed(offset - std::arg(sum))) < kAgreeingAngle; });
    best = agreeing > best.agreeing ? Phase{sense, std::arg(sum), agreeing} : best;
  }
  return best;
}

}  // namespace

std::optional<Estimate> fit_to_rows(ViewGraph& graph, const Reconstruction& sphere, const StartOptions& options) {
  const std::vector<std::vector<int>> rows = rough_rows(sphere);
  const auto is_level = [&](const std::vector<int>& row) {
    return row.size() >= kLeastRowViews && lies_on_a_circle(sphere, row);
  };
  if (rows.size() < 2 || !std::ranges::all_of(rows, is_level)) {
    return std::nullopt;
  }
  const double held = usual_roll(sphere, sphere.posed());
  Estimate estimate{
      sphere,
      {},
      {},
      fmt::format("The views form {} level rows. Each was ordered alone, and the links between them agree.",
                  rows.size()),
      true};
  for (const std::vector<int>& row : rows) {
    ViewTour order = search_order(graph, row, options.search);
    if (!order.on_turntable() || !order.set_aside.empty()) {
      return std::nullopt;
    }
    const Ring ring = fit_to_ring(*order.guided, order, options.measure_angles);
    const Phase phase = phase_of(ring, sphere, held);
    // A path that climbs also has level stretches, but none of them goes all the way round.
    if (!ring.closure.closed() || 5 * phase.agreeing < 4 * std::ssize(row)) {
      return std::nullopt;
    }
    const double elevation = median(each_of(row, [&](int view) { return elevation_of(sphere.pose(view)); }));
    for (size_t place = 0; place < row.size(); ++place) {
      const int view = ring.links[place].from;
      estimate.scene.poses[view] =
          aimed_camera(viewpoint_at(phase.offset + phase.sense * ring.angles[place], elevation), held);
      PoseEvidence& evidence = estimate.scene.evidence[view] = ring.scene.evidence[view];
      evidence.fitted = false;
      evidence.covariance(0, 0) += kElevationDeviation * kElevationDeviation;
    }
    // The sphere has checked the ring's angles, so only grave doubts are left.
    std::ranges::copy_if(doubts_about(ring, *order.guided), std::back_inserter(estimate.doubts),
                         [](const Doubt& doubt) { return doubt.risk >= kMostRisk; });
  }
  return estimate;
}

}  // namespace vantage
