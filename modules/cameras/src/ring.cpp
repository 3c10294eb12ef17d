#include "vantage/cameras/ring.h"

#include <Eigen/LU>
#include <numeric>

#include "vantage/cameras/adjust.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/features/epipolar.h"
#include "vantage/features/tracks.h"

namespace vantage {
namespace {

/// The fit starts from a product photographer's lens, in picture units.
constexpr double kRingFocal = 2.5;
/// The sine of the steepest elevation that it starts from.
constexpr double kSteepestSine = 0.9;

/// How the picture turns from one view of a chain to the next, and about which axis the object does.
struct ChainLink {
  double spin = 0;
  Epipolar epipolar;
};

/// The first camera's roll, and the sine of the elevation.
struct Tilt {
  double roll = 0;
  double sine = 0;
};

/// From view to view the picture turns by the camera's roll plus the step times the sine of the elevation, while the
/// epipolar axis turns by the roll alone. So the right sine lines all the axes up.
Tilt find_tilt(std::span<const ChainLink> links, const Chain& chain) {
  Tilt best;
  double most = -1;
  for (int k = -45; k <= 45; ++k) {
    const double sine = kSteepestSine * k / 45;
    std::complex<double> sum;
    double roll = 0;
    for (size_t place = 0; place < links.size(); ++place) {
      const Epipolar& epipolar = links[place].epipolar;
      const double curl = sine * chain.steps[place];
      const double trust = std::sqrt(epipolar.inliers.size()) * epipolar.relief / (epipolar.relief + 4);
      sum += std::polar(trust, 2 * (std::arg(epipolar.axis_a) + curl / 2 - roll));
      roll += links[place].spin - curl;
    }
    if (const double score = std::abs(sum) * (1 - 0.05 * sine * sine); score > most) {
      most = score;
      best = {std::arg(sum) / 2 + kPi / 2, sine};
    }
  }
  return best;
}

/// The tracks from each view to the next. They are cut short, because a long track drifts over the surface. Highlights
/// and outlines stand still, and would shrink every step.
std::vector<ScenePoint> chain_points(const ViewGraph& graph, const Chain& chain) {
  constexpr int kLongestPiece = 8;
  const std::vector<int> places = places_in(chain.views, graph.size());
  std::vector<ScenePoint> points;
  for (Track& track : build_tracks(graph, pairs_along(chain.views, 1, chain.closed()), {}, Rigidity::kChecked)) {
    const auto is_still = [&](const TrackElement& one) { return graph.image(one.view).keypoints[one.keypoint].still; };
    const auto length = std::ssize(track);
    const auto pieces = 3 * std::ranges::count_if(track, is_still) > length ? 0 : (length - 1) / kLongestPiece + 1;
    std::ranges::sort(track, {}, [&](const TrackElement& one) { return places[one.view]; });
    for (int piece = 0; piece < pieces; ++piece) {
      std::vector<Measurement>& measurements = points.emplace_back().measurements;
      for (auto k = piece * length / pieces; k < (piece + 1) * length / pieces; ++k) {
        measurements.push_back(measurement_of(graph.image(track[k].view), track[k].view, track[k].keypoint));
      }
      std::ranges::sort(measurements, {}, &Measurement::view);
    }
  }
  return points;
}

/// Whether the points lie on the far side from the cameras that see them. It is the near side of an object that shows.
bool is_inside_out(const Reconstruction& scene) {
  Eigen::Vector3d middle = Eigen::Vector3d::Zero();
  for (const ScenePoint& point : scene.points) {
    middle += point.position / static_cast<double>(scene.points.size());
  }
  double depth = 0;
  for (const ScenePoint& point : scene.points) {
    for (const Measurement& seen : point.measurements) {
      depth += scene.pose(seen.view).rotation.row(2).dot(point.position - middle);
    }
  }
  return depth > 0;
}

double heading_of(const CameraPose& pose) { return std::atan2(-pose.rotation(2, 1), -pose.rotation(2, 0)); }

}  // namespace

Reconstruction cameras_along(const ViewGraph& graph, const Chain& chain) {
  const bool steady = graph.camera_motion().fixed;
  const auto links = parallel_map(static_cast<int>(chain.views.size()) - 1, [&](int place) {
    const ImageFeatures& a = graph.image(chain.views[place]);
    const ImageFeatures& b = graph.image(chain.views[place + 1]);
    Epipolar epipolar = fit_epipolar(a, b, graph.matches(chain.views[place], chain.views[place + 1]));
    return ChainLink{std::arg(fit_alignment(a, b, epipolar.inliers).spin), std::move(epipolar)};
  });
  const std::vector<double> spins = each_of(links, &ChainLink::spin);
  const double curl = std::reduce(spins.begin(), spins.end()) / std::reduce(chain.steps.begin(), chain.steps.end());
  const Tilt tilt = steady
                        ? Tilt{std::arg(graph.camera_motion().drift), std::clamp(curl, -kSteepestSine, kSteepestSine)}
                        : find_tilt(links, chain);

  Reconstruction scene = Reconstruction::blank(graph.images());
  scene.lenses = {{kRingFocal}};
  std::ranges::fill(scene.lens_of, 0);
  CameraPose pose = aimed_camera({std::sqrt(1 - tilt.sine * tilt.sine), 0, tilt.sine}, tilt.roll);
  // The world's unit is the window's.
  const double distance = kRingFocal / graph.image(chain.views.front()).window.unit();
  for (size_t place = 0; place < chain.views.size(); ++place) {
    const ImageFeatures& image = graph.image(chain.views[place]);
    const Point middle = steady ? image.window.centre : image.centroid();
    pose.translation = distance * scene.lenses.front().ray({middle.real(), middle.imag()});
    scene.poses[chain.views[place]] = pose;
    if (place < links.size()) {
      pose =
          rolled(carried_round(pose, chain.steps[place]), steady ? 0 : spins[place] - tilt.sine * chain.steps[place]);
    }
  }
  return scene;
}

RingFit fit_ring(const ViewGraph& graph, const Chain& chain, Reconstruction start) {
  const bool steady = graph.camera_motion().fixed;
  RingFit fit{{}, {}, std::move(start)};
  Reconstruction& scene = fit.scene;
  const std::vector<std::optional<CameraPose>> poses = std::exchange(scene.poses, {});
  scene.poses.resize(poses.size());
  std::vector<TurnPrior> turns;
  double azimuth = 0;
  for (size_t place = 0; place < chain.views.size(); ++place) {
    const int view = chain.views[place];
    scene.poses[view] = carried_round(*poses[view], azimuth - heading_of(*poses[view]));
    if (place < chain.steps.size()) {
      turns.push_back({view, chain.views[(place + 1) % chain.views.size()], chain.steps[place], steady});
      azimuth += chain.steps[place];
    }
  }
  scene.points = chain_points(graph, chain);

  // The object lies within about one window of the origin. A wider loss would let wrong matches shrink the turn.
  AdjustOptions options{.points_per_view = 50, .loss_scale = 2, .most_steps = 8, .point_prior = 1};
  adjust_scene(scene, options, turns);
  // A fixed camera's order already runs the way that the near surface moves.
  if (!steady && is_inside_out(scene)) {
    scene = depth_mirrored(std::move(scene));
  }
  options.loss_scale = 0.7;
  // Without the turntable's constraint, the tilt and the focal length creep along a flat valley.
  options.most_steps = steady ? 16 : 40;
  options.least_gain = steady ? 0.005 : 0.0005;
  adjust_scene(scene, options, turns);

  for (const auto& [from, to, guess, _] : turns) {
    const Eigen::Matrix3d between = scene.pose(to).rotation.transpose() * scene.pose(from).rotation;
    // From overhead a camera's heading says nothing, but a steady one's whole rotation does.
    const double step =
        steady ? rotation_vector(between).z() : heading_of(scene.pose(to)) - heading_of(scene.pose(from));
    fit.steps.push_back(guess + wrap_signed(step - guess));
    double& support = fit.supports.emplace_back();
    for (const Match& match : graph.rigid_matches(from, to)) {
      const bool still = graph.image(from).keypoints[match.a].still || graph.image(to).keypoints[match.b].still;
      support += still ? 0 : match.quality();
    }
  }
  return fit;
}

std::optional<CameraPose> turntable_camera(const Reconstruction& ring, double unit) {
  // No hand holds a camera this steady: the RMS spread of its rotation in radians, and of its aim in windows.
  constexpr double kSteady = 0.02;
  const std::vector<int> views = ring.posed();
  const auto is_turned = [&](int one, int other) {
    return std::cos(roll_of(ring.pose(one)) - roll_of(ring.pose(other))) < 0;
  };
  const int usual = std::ranges::min(views, {}, [&](int one) {
    return std::ranges::count_if(views, [&](int other) { return is_turned(one, other); });
  });
  const std::vector<int> alike = those_of(views, [&](int view) { return !is_turned(view, usual); });

  // Each camera has a shift of its own, which circles the image of the axis if the origin lies off it.
  Eigen::Matrix3d rotations = Eigen::Matrix3d::Zero();
  Eigen::Matrix4d hessian = 1e-6 * Eigen::Matrix4d::Identity();
  Eigen::Vector4d gradient = Eigen::Vector4d::Zero();
  Eigen::Array3d sums = Eigen::Array3d::Zero();  // Of the squared shifts, the distances and their squares.
  const auto count = static_cast<double>(alike.size());
  for (const int view : alike) {
    const CameraPose& pose = ring.pose(view);
    rotations += carried_round(pose, -heading_of(pose)).rotation / count;
    Eigen::Matrix<double, 2, 4> rows;
    rows << Eigen::Matrix2d::Identity(), pose.rotation.topLeftCorner<2, 2>();
    hessian += rows.transpose() * rows;
    gradient += rows.transpose() * pose.translation.head<2>();
    sums += Eigen::Array3d(pose.translation.head<2>().squaredNorm(), pose.translation.z(),
                           std::pow(pose.translation.z(), 2));
  }
  const Eigen::Vector4d axis = hessian.inverse() * gradient;
  const double distance = sums[1] / count;
  const double window = unit * distance / ring.lenses.front().focal;
  // The mean of rotations shrinks by their variance.
  const double variance =
      std::max({(3 - rotations.squaredNorm()) / 2, (sums[0] - axis.dot(gradient)) / count / (window * window),
                sums[2] / count / (distance * distance) - 1});
  if (!(variance < kSteady * kSteady)) {
    return std::nullopt;
  }
  return CameraPose{mean_rotation(rotations), Eigen::Vector3d(axis[0], axis[1], distance) * kCameraDistance / distance};
}

}  // namespace vantage
