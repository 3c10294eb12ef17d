#include "support.h"

#include <algorithm>

#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// About this many of the scene's points are projected, and a tenth as many compared.
constexpr size_t kProjectedPoints = 1200;

/// A point as a view should see it, and the nearest other view that does.
struct Expectation {
  Eigen::Vector3d position;
  int source = 0;
  double depth = 0;
  int cell = 0;
};

/// Whether two views show one pattern and hue in a small patch at a point that faces them both. A change of light
/// does not sway the pattern, and the hue only by a little.
bool looks_alike(const ViewGraph& graph, const Reconstruction& scene, const Eigen::Vector3d& position, int view,
                 int other) {
  constexpr int kSide = 5;
  // In thumbnail pixels; coarse enough that blur and a pixel of error in a camera do not show.
  constexpr double kSampleStep = 1.4;
  const auto step_at_point = [&](int in) {
    const ImageFeatures& image = graph.image(in);
    return kSampleStep * image.window.size.real() / image.thumbnail.width * scene.pose(in)(position).z() /
           scene.lens(in).focal;
  };
  const auto towards = [&](int in) { return (scene.pose(in).centre() - position).normalized().eval(); };
  const Eigen::Vector3d facing = (towards(view) + towards(other)).normalized();
  const Eigen::Vector3d across = std::max(step_at_point(view), step_at_point(other)) * facing.unitOrthogonal();
  const auto patch = [&](int in) {
    const auto image_of = [&](const Eigen::Vector3d& point) { return scene.lens(in).project(scene.pose(in)(point)); };
    const Eigen::Vector2d middle = image_of(position);
    const Eigen::Vector2d right = image_of(position + across) - middle;
    const Eigen::Vector2d down = image_of(position + facing.cross(across)) - middle;
    Eigen::Array<float, 3, kSide * kSide> colours;
    for (int i = 0; i < colours.cols(); ++i) {
      const Eigen::Vector2d at = middle + (i % kSide - kSide / 2) * right + (i / kSide - kSide / 2) * down;
      colours.col(i) = graph.image(in).colour_at(Point(at.x(), at.y()));
    }
    const auto levels = colours.colwise().sum().eval();
    return std::pair((levels - levels.mean()).matrix().normalized().eval(), colours.rowwise().mean().eval());
  };
  const auto [pattern, colour] = patch(view);
  const auto [other_pattern, other_colour] = patch(other);
  return pattern.dot(other_pattern) > 0.5F && hue_distance(colour, other_colour) < 2 * kSameHue;
}

}  // namespace

double Support::log_odds(const Support& usual) const {
  // The views on the two sides of a true joint find each other's points at this share of the usual odds. Those of a
  // false one still share the side that looks alike, and any patch matches by chance now and then.
  constexpr double kTrueJoint = 0.55;
  constexpr double kFalseJoint = 0.083;
  constexpr double kChance = 0.2;
  // Neighbouring points fail together, so all of them count as this many at most.
  constexpr double kIndependentPoints = 30;
  // As many again, of which three in five were found, stand in for a capture that has shown little yet.
  const Eigen::Array3d usual_odds =
      (usual.found + 0.6 * kIndependentPoints) / (usual.sought - usual.found + 0.4 * kIndependentPoints);
  const auto share = [&](double factor) { return (1 - 1 / (1 + factor * usual_odds)).max(kChance).eval(); };
  const Eigen::Array3d right = share(kTrueJoint);
  const Eigen::Array3d wrong = share(kFalseJoint);
  const double odds = (found * (right / wrong).log() + (sought - found) * ((1 - right) / (1 - wrong)).log()).sum();
  return odds / (1 + sought.sum() / kIndependentPoints);
}

double separation(const CameraPose& one, const CameraPose& other) {
  return (one.centre() - other.centre()).norm() / (one.translation.norm() + other.translation.norm()) +
         (one.rotation.row(2) - other.rotation.row(2)).norm() / 2;
}

std::vector<int> nearest_views(const Reconstruction& scene, int view, int count) {
  return best_of(those_of(scene.posed(), [&](int other) { return other != view; }), count,
                 [&](int other) { return -separation(scene.pose(view), scene.pose(other)); });
}

std::vector<Support> support_of(const ViewGraph& graph, const Reconstruction& scene, int view) {
  constexpr int kDepthCells = 32;
  std::vector<Support> supports(scene.views());
  if (graph.image(view).thumbnail.width == 0) {
    return supports;
  }
  const Window& window = graph.image(view).window;
  std::vector<double> angles = each_of(scene.poses, [&](const std::optional<CameraPose>& pose) {
    return pose ? separation(scene.pose(view), *pose) : HUGE_VAL;
  });
  angles[view] = HUGE_VAL;
  std::vector<double> nearest(kDepthCells * kDepthCells, HUGE_VAL);
  std::vector<Expectation> expectations;
  for (size_t i = 0; i < scene.points.size(); i += 1 + scene.points.size() / kProjectedPoints) {
    const auto& [position, measurements, colour] = scene.points[i];
    const Eigen::Vector3d local = scene.pose(view)(position);
    const Eigen::Vector2d spot = scene.lens(view).project(local);
    if (measurements.empty() || local.z() <= 0 || !window.contains(Point(spot.x(), spot.y()))) {
      continue;
    }
    const Point at = (window.local(Point(spot.x(), spot.y())) + Point(0.5F, 0.5F)) * (kDepthCells - 1.0F);
    const int cell = kDepthCells * static_cast<int>(at.imag()) + static_cast<int>(at.real());
    nearest[cell] = std::min(nearest[cell], local.z());
    const int source =
        std::ranges::min(measurements, {}, [&](const Measurement& seen) { return angles[seen.view]; }).view;
    if (angles[source] < kSameSide) {
      expectations.push_back({position, source, local.z(), cell});
    }
  }

  for (const auto& [position, source, depth, cell] : even_sample(expectations, kProjectedPoints / 10)) {
    const bool found = looks_alike(graph, scene, position, view, source);
    // A point that is not found behind a nearer one may just be hidden.
    if (found || nearest[cell] > 0.95 * depth) {
      const auto bin = static_cast<int>(3 * angles[source] / kSameSide);
      supports[source].sought[bin] += 1;
      supports[source].found[bin] += found ? 1 : 0;
    }
  }
  return supports;
}

}  // namespace vantage
