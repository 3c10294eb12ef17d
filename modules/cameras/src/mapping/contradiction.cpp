#include "contradiction.h"

#include <algorithm>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// A view is compared with this many of the nearest, at the points that they see from within this angle of it.
constexpr int kCheckedViews = 3;
constexpr double kSameSide = to_radians(30);
constexpr size_t kCheckedPoints = 80;
/// Two patches differ if they correlate by less than this. A few points that differ prove nothing, so this many that
/// agree are counted besides.
constexpr float kUnlikePatterns = 0.4F;
/// True cameras leave this share of the patches unlike between near views, and the second share more at the widest
/// angle.
constexpr double kUnlikeWhenNear = 0.2;
constexpr double kUnlikeWhenWide = 0.3;
/// This many patches more may be unlike by chance.
constexpr double kUnlikeSlack = 6.0;

/// The correlation between two views of a small patch at a point, facing them both. Light does not sway it. Nothing
/// if the views see the point from different sides, or it lies outside the picture of the first.
std::optional<float> likeness_at(const ViewGraph& graph, const Reconstruction& scene, const Eigen::Vector3d& position,
                                 int view, int other) {
  constexpr int kSide = 5;
  // Coarse enough that blur and a pixel of error in a camera do not show.
  constexpr double kCellPixels = 1.4;
  const Eigen::Vector3d to_view = (scene.pose(view).centre() - position).normalized();
  const Eigen::Vector3d to_other = (scene.pose(other).centre() - position).normalized();
  const auto image_of = [&](int in, const Eigen::Vector3d& point) {
    return scene.lens(in).project(scene.pose(in)(point));
  };
  const Eigen::Vector2d spot = image_of(view, position);
  if (to_view.dot(to_other) < std::cos(kSameSide) || graph.image(view).thumbnail.width == 0 ||
      !graph.image(view).window.contains(Point(spot.x(), spot.y()))) {
    return std::nullopt;
  }
  const auto cell_at_point = [&](int in) {
    const ImageFeatures& image = graph.image(in);
    return kCellPixels * image.window.size.real() / image.thumbnail.width * scene.pose(in)(position).z() /
           scene.lens(in).focal;
  };
  const Eigen::Vector3d facing = (to_view + to_other).normalized();
  const Eigen::Vector3d across = std::max(cell_at_point(view), cell_at_point(other)) * facing.unitOrthogonal();
  const auto patch = [&](int in) {
    const Eigen::Vector2d middle = image_of(in, position);
    const Eigen::Vector2d right = image_of(in, position + across) - middle;
    const Eigen::Vector2d down = image_of(in, position + facing.cross(across)) - middle;
    Eigen::Matrix<float, kSide * kSide, 1> values;
    for (int i = 0; i < values.size(); ++i) {
      const Eigen::Vector2d at = middle + (i % kSide - kSide / 2) * right + (i / kSide - kSide / 2) * down;
      values[i] = graph.image(in).colour_at(Point(at.x(), at.y())).sum();
    }
    values.array() -= values.mean();
    return values.normalized().eval();
  };
  return patch(view).dot(patch(other));
}

}  // namespace

std::vector<PointCheck> compare_with_nearest(const ViewGraph& graph, const Reconstruction& scene,
                                             std::span<const std::vector<int>> point_of, int view) {
  std::vector<PointCheck> checks;
  for (const int other : nearest_views(scene, view, kCheckedViews)) {
    PointCheck& check = checks.emplace_back(PointCheck{other});
    std::vector<int> points = point_of[other];
    std::erase(points, -1);
    for (const int point : even_sample(points, kCheckedPoints)) {
      const Eigen::Vector3d& position = scene.points[point].position;
      if (const std::optional<float> likeness = likeness_at(graph, scene, position, view, other)) {
        ++check.tested;
        const auto towards = [&](int in) { return (scene.pose(in).centre() - position).normalized(); };
        check.allowed += kUnlikeWhenNear + kUnlikeWhenWide * (towards(view) - towards(other)).norm() / kSameSide;
        check.unlike += *likeness < kUnlikePatterns ? 1 : 0;
      }
    }
  }
  return checks;
}

std::vector<int> nearest_views(const Reconstruction& scene, int view, int count) {
  const CameraPose& own = scene.pose(view);
  // About twice the radians between two cameras, and more if one is nearer the object.
  return best_of(those_of(scene.posed(), [&](int other) { return other != view; }), count, [&](int other) {
    const CameraPose& pose = scene.pose(other);
    return -2 * (own.centre() - pose.centre()).norm() / (own.translation.norm() + pose.translation.norm()) -
           (own.rotation.row(2) - pose.rotation.row(2)).norm();
  });
}

bool is_contradicted(std::span<const PointCheck> checks) {
  double excess = -kUnlikeSlack;
  for (const PointCheck& check : checks) {
    excess += check.unlike - check.allowed;
  }
  return excess > 0;
}

}  // namespace vantage
