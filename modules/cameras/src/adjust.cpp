#include "vantage/cameras/adjust.h"

#include "bundle_adjuster.h"
#include "projectors.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// The beliefs about a lens, as standard deviations. They decide only where the pictures cannot, as between two views.
constexpr double kUsualFocal = 1.2;
constexpr double kLogFocalDeviation = 0.5;
constexpr double kStatedLogFocalDeviation = 0.02;  ///< EXIF rounds to a millimetre, and focusing changes it too.
constexpr double kRadialDeviation = 0.03;
/// A track costs the square of its length, and tells little more about the cameras past this many views.
constexpr size_t kLongestFittedTrack = 16;
/// Far under the curvature of a view's weakest direction, which is about 1,000.
constexpr double kSceneDamping = 10;
/// What halving cannot show, such as an off-centre lens or where the middle of the object is: in degrees, and as a
/// factor on what it does show.
constexpr double kLeastUncertainty = 0.9;
constexpr double kUncertaintyFactor = 2;

/// The posed views of a scene, for the bundle adjuster.
struct PerspectiveModel {
  using Projector = PerspectiveProjector;
  static constexpr int kLensParameters = 2;
  static constexpr double kPointPrior = 1e-4;  ///< Only keeps a point without parallax finite.

  std::vector<CameraPose> poses;
  std::vector<int> lens_indices;
  std::vector<Lens> lens_values;

  [[nodiscard]] int cameras() const { return static_cast<int>(poses.size()); }
  [[nodiscard]] int lenses() const { return static_cast<int>(lens_values.size()); }
  [[nodiscard]] int lens_of(int camera) const { return lens_indices[camera]; }
  [[nodiscard]] Projector projector(int camera) const { return {poses[camera], lens_values[lens_of(camera)]}; }

  void move(const Eigen::VectorXd& step) {
    Eigen::Index at = 0;
    for (CameraPose& pose : poses) {
      pose = moved(pose, step.segment<kPoseParameters>(at));
      at += kPoseParameters;
    }
    for (Lens& lens : lens_values) {
      lens.focal *= std::exp(step[at++]);
      lens.radial += step[at++];
    }
  }

  static Eigen::Array2d prior_errors(const Lens& lens) {
    return {std::log((lens.stated_focal > 0 ? lens.stated_focal : kUsualFocal) / lens.focal), -lens.radial};
  }
  static Eigen::Array2d prior_precisions(const Lens& lens) {
    return Eigen::Array2d(lens.stated_focal > 0 ? kStatedLogFocalDeviation : kLogFocalDeviation, kRadialDeviation)
        .square()
        .inverse();
  }

  [[nodiscard]] double prior_cost() const {
    double cost = 0;
    for (const Lens& lens : lens_values) {
      cost += (prior_precisions(lens) * prior_errors(lens).square()).sum();
    }
    return cost;
  }

  void add_priors(NormalEquations& equations) const {
    for (int index = 0; index < lenses(); ++index) {
      const Lens& lens = lens_values[index];
      const int row = kLensParameters * index;
      const int at = kPoseParameters * cameras() + row;
      equations.lens_rows.block<2, 2>(row, at).diagonal().array() += prior_precisions(lens);
      equations.descent.segment<2>(at).array() += prior_precisions(lens) * prior_errors(lens);
    }
  }
};

/// The point with at most `most` of its measurements, evenly spaced from `offset`, and with cameras for views.
ScenePoint shortened(const ScenePoint& point, size_t most, size_t offset, std::span<const int> camera_of) {
  const size_t length = point.measurements.size();
  const size_t kept = std::min(length, most);
  ScenePoint shorter{point.position, {}, {}};
  shorter.measurements.reserve(kept);
  for (size_t k = 0; k < kept; ++k) {
    Measurement& seen = shorter.measurements.emplace_back(point.measurements[(k * length + offset % length) / kept]);
    seen.view = camera_of[seen.view];
  }
  return shorter;
}

/// The longest tracks, so that each camera has `per_view` if it can.
std::vector<ScenePoint> fitted_points(const Reconstruction& scene, int per_view, std::span<const int> camera_of) {
  std::vector<int> ranking = all_indices(static_cast<int>(scene.points.size()));
  std::ranges::stable_sort(ranking, std::greater(), [&](int i) { return scene.points[i].measurements.size(); });
  std::vector<int> counts(scene.views());
  std::vector<ScenePoint> points;
  for (const int i : ranking) {
    if (scene.points[i].measurements.size() < 2) {
      break;
    }
    ScenePoint point = shortened(scene.points[i], kLongestFittedTrack, i, camera_of);
    if (std::ranges::any_of(point.measurements,
                            [&](const Measurement& seen) { return counts[seen.view] < per_view; })) {
      for (const Measurement& seen : point.measurements) {
        ++counts[seen.view];
      }
      points.push_back(std::move(point));
    }
  }
  return points;
}

}  // namespace

void adjust_scene(Reconstruction& scene, const AdjustOptions& options) {
  const std::vector<int> views = scene.posed();
  PerspectiveModel model{{}, {}, scene.lenses};
  std::vector<int> camera_of(scene.views());
  for (const int view : views) {
    camera_of[view] = model.cameras();
    model.poses.push_back(scene.pose(view));
    model.lens_indices.push_back(scene.lens_of[view]);
  }
  const std::vector<ScenePoint> fitted = fitted_points(scene, options.points_per_view, camera_of);
  BundleAdjuster cameras(std::move(model), fitted);
  cameras.descend({options.loss_scale, options.most_steps, options.least_gain, kSceneDamping});
  scene.lenses = cameras.model().lens_values;
  for (const int view : views) {
    scene.poses[view] = cameras.model().poses[camera_of[view]];
  }

  // Then every point follows the cameras, with all its measurements.
  model = {{}, scene.lens_of, scene.lenses};
  for (const std::optional<CameraPose>& pose : scene.poses) {
    model.poses.push_back(pose.value_or(CameraPose()));
  }
  BundleAdjuster points(std::move(model), scene.points);
  points.descend({.loss_scale = options.loss_scale, .most_steps = 0});
  for (size_t i = 0; i < scene.points.size(); ++i) {
    scene.points[i].position = points.positions()[i];
  }
}

void drop_outliers(Reconstruction& scene, double deviations) {
  for (ScenePoint& point : scene.points) {
    std::erase_if(point.measurements, [&](const Measurement& seen) {
      return !(scene.misfit(point.position, seen) < deviations * deviations);
    });
  }
  std::erase_if(scene.points, [](const ScenePoint& point) { return point.measurements.size() < 2; });
}

std::vector<double> viewpoint_uncertainties(const Reconstruction& scene) {
  const std::vector<int> views = scene.posed();
  const auto halves = parallel_map(2, [&](int half) {
    Reconstruction part{scene.lenses, scene.lens_of, scene.poses, {}};
    for (size_t i = half; i < scene.points.size(); i += 2) {
      part.points.push_back(scene.points[i]);
    }
    adjust_scene(part, {.points_per_view = 100, .most_steps = 2, .least_gain = 0});
    return part.poses;
  });
  // Each half has twice the variance of the whole, so their difference has four times.
  std::vector<Eigen::Vector3d> turns;
  Eigen::Vector3d common = Eigen::Vector3d::Zero();
  for (const int view : views) {
    const Eigen::AngleAxisd turn(halves[0][view].value_or(CameraPose()).rotation.transpose() *
                                 halves[1][view].value_or(CameraPose()).rotation);
    turns.emplace_back(turn.angle() / 2 * turn.axis());
    common += turns.back() / static_cast<double>(views.size());
  }
  double typical = 0;
  for (const Eigen::Vector3d& turn : turns) {
    typical += (turn - common).norm() / static_cast<double>(views.size());
  }
  std::vector<double> degrees(scene.views());
  for (size_t i = 0; i < views.size(); ++i) {
    degrees[views[i]] =
        kLeastUncertainty + kUncertaintyFactor * to_degrees(std::hypot((turns[i] - common).norm(), typical));
  }
  return degrees;
}

}  // namespace vantage
