#include "bundle_adjuster.h"

#include <Eigen/LU>
#include <utility>

#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Work is split into a fixed number of parts, so that sums do not depend on the threads.
constexpr int kBundleParts = 2;

void take_step(BundleCameras& cameras, const Eigen::VectorXd& step, bool free_centre) {
  Eigen::Index at = 0;
  for (CameraPose& pose : cameras.poses) {
    pose = moved(pose, step.segment<kPoseParameters>(at));
    at += kPoseParameters;
  }
  for (Lens& lens : cameras.lenses) {
    lens.focal *= std::exp(step[at++]);
    lens.radial += step[at++];
    lens.centre += (free_centre ? 1 : 0) * step.segment<2>(at);
    at += 2;
  }
  cameras.stretch += step[at];
}

}  // namespace

/// How one point's position is tied to the cameras and lenses that see it.
struct BundleAdjuster::Couplings {
  std::vector<Eigen::Matrix<double, kPoseParameters, 3>> cameras;
  std::vector<std::pair<int, Eigen::Matrix<double, kLensParameters, 3>>> lenses;
};

BundleAdjuster::BundleAdjuster(const Reconstruction& scene, std::span<const ScenePoint> points,
                               const AdjustOptions& options, std::span<const TurnPrior> turns)
    : points_(points), options_(options), turns_(turns.begin(), turns.end()) {
  const std::vector<int> views = scene.posed();
  camera_of_ = places_in(views, scene.views());
  lens_of_ = pick(scene.lens_of, views);
  for (TurnPrior& turn : turns_) {
    turn.from = camera_of_[turn.from];
    turn.to = camera_of_[turn.to];
  }
  fit_.cameras = {each_of(views, [&](int view) { return scene.pose(view); }), scene.lenses};
  fit_.positions = each_of(points, &ScenePoint::position);
  settle(fit_);
}

void BundleAdjuster::descend() {
  double damping = 10;  // Far under the Hessian of a view's weakest direction, which is about 1,000.
  bool gained = true;
  NormalEquations equations(0, 0);
  for (int step = 0; step < options_.most_steps; ++step) {
    if (gained) {
      equations = linearise();
    }
    Trial trial = fit_;
    take_step(trial.cameras, equations.solve(damping), options_.free_centre);
    settle(trial);
    gained = trial.cost < fit_.cost;
    damping *= gained ? 1.0 / 3 : 30;
    if (gained && std::exchange(fit_, std::move(trial)).cost * (1 - options_.least_gain) < fit_.cost) {
      return;
    }
  }
}

/// Two Gauss-Newton steps on one point; returns its cost after them.
double BundleAdjuster::settle_point(const ScenePoint& point, const Trial& fit, Eigen::Vector3d& position) const {
  for (int step = 0; step < 2; ++step) {
    Eigen::Matrix3d hessian = options_.point_prior * Eigen::Matrix3d::Identity();
    Eigen::Vector3d descent = -options_.point_prior * position;
    for (const Measurement& seen : point.measurements) {
      const Projector& projector = fit.projectors[camera_of_[seen.view]];
      const auto image = projector.project(position, seen.at);
      const Eigen::Matrix<double, 2, 3> jacobian = projector.by_point(image);
      const Eigen::Matrix<double, 3, 2> weighted =
          seen.precision / (1 + misfit(seen, image.error)) * jacobian.transpose();
      hessian += weighted * jacobian;
      descent += weighted * image.error;
    }
    position += hessian.inverse() * descent;
  }
  double cost = 0;
  for (const Measurement& seen : point.measurements) {
    cost += std::log(1 + misfit(seen, fit.projectors[camera_of_[seen.view]].project(position, seen.at).error));
  }
  return options_.loss_scale * options_.loss_scale * cost + options_.point_prior * position.squaredNorm();
}

void BundleAdjuster::settle(Trial& fit) const {
  fit.projectors.clear();
  for (size_t camera = 0; camera < lens_of_.size(); ++camera) {
    fit.projectors.emplace_back(fit.cameras.poses[camera], fit.cameras.lenses[lens_of_[camera]]);
  }
  fit.cost = weigh_priors(fit.cameras, turns_, options_.free_centre, nullptr);
  for (const double cost : parallel_map(kBundleParts, [&](int part) {
         double sum = 0;
         for (size_t i = part * points_.size() / kBundleParts; i < (part + 1) * points_.size() / kBundleParts; ++i) {
           sum += settle_point(points_[i], fit, fit.positions[i]);
         }
         return sum;
       })) {
    fit.cost += cost;
  }
}

/// Adds one point's measurements, less what moving the point itself would absorb.
void BundleAdjuster::add_point(size_t index, Couplings& couplings, NormalEquations& equations) const {
  const std::vector<Measurement>& measurements = points_[index].measurements;
  const int first_lens = kPoseParameters * static_cast<int>(lens_of_.size());
  Eigen::Matrix3d hessian = options_.point_prior * Eigen::Matrix3d::Identity();
  Eigen::Vector3d descent = -options_.point_prior * fit_.positions[index];
  couplings.cameras.clear();
  couplings.lenses.clear();
  for (const Measurement& seen : measurements) {
    const int camera = camera_of_[seen.view];
    const Projector& projector = fit_.projectors[camera];
    const auto image = projector.project(fit_.positions[index], seen.at);
    const double root = std::sqrt(seen.precision / (1 + misfit(seen, image.error)));
    const Eigen::Vector2d error = root * image.error;
    const Eigen::Matrix<double, 2, 3> by_point = root * projector.by_point(image);
    const Eigen::Matrix<double, kPoseParameters, 2> by_camera = root * Projector::by_camera(image).transpose();
    const Eigen::Matrix<double, kLensParameters, 2> by_lens = root * projector.by_lens(image).transpose();
    const int at = kPoseParameters * camera;
    const int lens = kLensParameters * lens_of_[camera];
    hessian += by_point.transpose() * by_point;
    descent += by_point.transpose() * error;
    couplings.cameras.emplace_back(by_camera * by_point);
    if (couplings.lenses.empty() || couplings.lenses.back().first != lens) {
      couplings.lenses.emplace_back(lens, Eigen::Matrix<double, kLensParameters, 3>::Zero());
    }
    couplings.lenses.back().second += by_lens * by_point;
    equations.block(camera, camera) += by_camera * by_camera.transpose();
    equations.lens_rows.block<kLensParameters, kPoseParameters>(lens, at) += by_lens * by_camera.transpose();
    equations.lens_rows.block<kLensParameters, kLensParameters>(lens, first_lens + lens) +=
        by_lens * by_lens.transpose();
    equations.descent.segment<kPoseParameters>(at) += by_camera * error;
    equations.descent.segment<kLensParameters>(first_lens + lens) += by_lens * error;
  }

  const Eigen::Matrix3d covariance = hessian.inverse();
  for (size_t i = 0; i < measurements.size(); ++i) {
    const int camera = camera_of_[measurements[i].view];
    const int at = kPoseParameters * camera;
    const Eigen::Matrix<double, kPoseParameters, 3> absorbed = couplings.cameras[i] * covariance;
    for (size_t j = 0; j <= i; ++j) {
      equations.block(camera, camera_of_[measurements[j].view]) -=
          absorbed.lazyProduct(couplings.cameras[j].transpose());
    }
    for (const auto& [lens, coupling] : couplings.lenses) {
      equations.lens_rows.block<kLensParameters, kPoseParameters>(lens, at) -= coupling * absorbed.transpose();
    }
    equations.descent.segment<kPoseParameters>(at) -= absorbed * descent;
  }
  for (const auto& [lens, coupling] : couplings.lenses) {
    const Eigen::Matrix<double, kLensParameters, 3> absorbed = coupling * covariance;
    for (const auto& [other, other_coupling] : couplings.lenses) {
      equations.lens_rows.block<kLensParameters, kLensParameters>(lens, first_lens + other) -=
          absorbed * other_coupling.transpose();
    }
    equations.descent.segment<kLensParameters>(first_lens + lens) -= absorbed * descent;
  }
}

NormalEquations BundleAdjuster::linearise() const {
  const int shared = kLensParameters * static_cast<int>(fit_.cameras.lenses.size()) + 1;
  std::vector parts(kBundleParts, NormalEquations(static_cast<int>(lens_of_.size()), shared));
  parallel_for(kBundleParts, [&](int part) {
    Couplings couplings;
    for (size_t i = part; i < points_.size(); i += kBundleParts) {
      add_point(i, couplings, parts[part]);
    }
  });
  for (const NormalEquations& part : std::span(parts).subspan(1)) {
    parts.front().add(part);
  }
  weigh_priors(fit_.cameras, turns_, options_.free_centre, &parts.front());
  return std::move(parts.front());
}

}  // namespace vantage
