#include "vantage/viewpoints/sphere/measured_layout.h"

#include <fmt/core.h>

#include "vantage/cameras/adjust.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/viewpoints/ring/traverse.h"
#include "vantage/viewpoints/sphere/locator.h"
#include "vantage/viewpoints/sphere/path.h"

namespace vantage {
namespace {

/// Fewer cameras than this can fit their matches and still be wrong.
constexpr int kLeastCameras = 5;
/// The shares of the views that must have a camera for the layout to be reliable, and to be of use at all.
constexpr double kReliableShare = 0.9;
constexpr double kUsefulShare = 0.6;
/// A joint of fewer matches than this has been seen to be false.
constexpr int kSureJoint = 20;
/// Cameras whose usual uncertainty is above this many degrees are not reliable.
constexpr double kLoosestCameras = 4;
/// Cameras lie on one circle if eight in ten are within this range of elevations.
constexpr double kCircleElevations = to_radians(12);
/// How far off a view is that was placed from its neighbours without a camera, and the confidence that it gets at most.
constexpr double kLocatedUncertainty = to_radians(20);
constexpr double kLocatedConfidence = 0.5;
/// A camera with this uncertainty gets a confidence of one half.
constexpr double kHalfConfidence = to_radians(15);
/// Cameras contradict a layout if one in ten lies this far from its viewpoint.
constexpr double kContradiction = to_radians(12);

/// The rows are the picture's right, its up, and the direction towards the camera.
Rotation rotation_of(const CameraPose& pose) { return Eigen::Vector3d(1, -1, -1).asDiagonal() * pose.rotation; }

Eigen::Matrix3d turn_about(const Eigen::Vector3d& axis, double radians) {
  return Eigen::AngleAxisd(radians, axis).matrix();
}

/// The views with a camera, and then those of the others that can be placed between them.
std::vector<LaidView> measured_views(const Reconstruction& scene, std::span<const ImageFeatures> images) {
  const std::vector<int> posed = scene.posed();
  const std::vector<double> uncertainties = viewpoint_uncertainties(scene);
  std::vector<LaidView> views;
  std::vector<Rotation> rotations;
  for (const int view : posed) {
    views.push_back({view, viewpoint_of(scene.pose(view)), roll_of(scene.pose(view)), to_radians(uncertainties[view])});
    rotations.push_back(rotation_at(views.back().viewpoint, views.back().roll));
  }
  if (posed.size() < images.size()) {
    const std::vector<ImageFeatures> known = pick(images, posed);
    const Locator locator(known, std::move(rotations), kUsualChance);
    for (int view = 0; view < scene.views(); ++view) {
      if (const Location found = scene.poses[view] ? Location() : locator.locate(images[view]);
          found.support.is_tied()) {
        views.push_back({view, viewpoint_of(found.rotation), roll_of(found.rotation), kLocatedUncertainty});
      }
    }
  }
  return views;
}

bool lies_on_a_circle(const Reconstruction& scene) {
  std::vector<double> elevations;
  for (const int view : scene.posed()) {
    elevations.push_back(std::asin(viewpoint_of(scene.pose(view)).z()));
  }
  return quantile(elevations, 0.9) - quantile(elevations, 0.1) < kCircleElevations;
}

/// Orders the views by azimuth from the end of the widest gap, and returns the azimuth of the first.
double order_on_circle(Layout& layout) {
  std::vector<LaidView>& views = layout.views;
  const auto azimuth = [&](size_t place) { return azimuth_of(views[place % views.size()].viewpoint); };
  std::ranges::stable_sort(views, {}, [](const LaidView& view) { return azimuth_of(view.viewpoint); });
  std::vector<double> gaps(views.size());
  for (size_t place = 0; place < views.size(); ++place) {
    gaps[place] = wrap_positive(azimuth(place) - azimuth(place + views.size() - 1));
  }
  const auto widest = std::ranges::max_element(gaps);
  layout.closed = *widest < widest_closed_gap((kTurn - *widest) / static_cast<double>(views.size() - 1));
  std::ranges::rotate(views, views.begin() + (widest - gaps.begin()));
  const double start = azimuth(0);
  const double held = usual_roll(views);
  for (LaidView& view : views) {
    view.viewpoint = viewpoint_at(wrap_positive(azimuth_of(view.viewpoint) - start));
    view.roll = wrap_signed(view.roll - held);
  }
  return start;
}

/// Orders the views along a short path, and returns the azimuth of the lowest, which becomes 0.
double order_on_sphere(Layout& layout) {
  order_along_path(layout);
  const auto lowest =
      std::ranges::min_element(layout.views, {}, [](const LaidView& view) { return view.viewpoint.z(); });
  const double start = azimuth_of(lowest->viewpoint) - 1e-9;
  for (LaidView& view : layout.views) {
    view.viewpoint = turn_about(Eigen::Vector3d::UnitZ(), -start) * view.viewpoint;
  }
  return start;
}

/// The images that show the object, by either account, and have no camera.
std::vector<int> images_without_camera(const Reconstruction& scene, const Layout& one, const Layout& other) {
  std::vector<bool> shown(scene.views(), other.views.empty());
  for (const Layout* layout : {&one, &other}) {
    for (const LaidView& view : layout->views) {
      shown[view.image] = true;
    }
  }
  std::vector<int> images = all_indices(scene.views());
  std::erase_if(images, [&](int image) { return !shown[image] || scene.poses[image]; });
  return images;
}

std::vector<int> places_of(const Layout& layout, std::span<const int> images) {
  std::vector<int> places = all_indices(static_cast<int>(layout.views.size()));
  std::erase_if(places,
                [&](int place) { return std::ranges::find(images, layout.views[place].image) == images.end(); });
  return places;
}

/// More photographs are asked for only if the lack casts doubt on the result.
void report_missing(Layout& layout, std::span<const int> missing, std::span<const std::string> names, bool harmless) {
  layout.judgement.add(
      harmless ? Verdict::kReliable : Verdict::kAmbiguous,
      {"no_camera",
       fmt::format("{} of the views, such as {}, have no measured camera: too few of their details are found in the "
                   "others.{}",
                   missing.size(), names[missing.front()],
                   harmless ? "" : " Take more photographs around them, in focus and at most 15° apart."),
       places_of(layout, missing)});
}

void judge_cameras(Layout& layout, const Mapping& mapping, std::span<const int> missing,
                   std::span<const std::string> names) {
  Judgement& judgement = layout.judgement;
  std::vector<double> uncertainties;
  for (const LaidView& view : layout.views) {
    const bool posed = mapping.scene.poses[view.image].has_value();
    judgement.confidences.push_back(posed ? 1 / (1 + view.uncertainty / kHalfConfidence) : kLocatedConfidence);
    uncertainties.push_back(to_degrees(view.uncertainty));
  }
  const auto about = [&](const char* code, ViewPair pair, const char* what) {
    return Reason{code, fmt::format("{} and {} {}", names[pair.a], names[pair.b], what),
                  places_of(layout, std::array{pair.a, pair.b})};
  };
  if (mapping.look_alike) {
    judgement.add(Verdict::kAmbiguous, about("look_alike", *mapping.look_alike,
                                             "seem to show different sides that look alike. Take more photographs "
                                             "between the sides, or stand the object on a patterned mat."));
  }
  const auto posed = static_cast<double>(mapping.scene.posed().size());
  if (!missing.empty()) {
    const bool few = posed >= kReliableShare * (posed + static_cast<double>(missing.size()));
    report_missing(layout, missing, names, few);
  }
  if (!mapping.weak_joints.empty() && mapping.weakest_matches < kSureJoint) {
    judgement.add(Verdict::kAmbiguous, about("weak_link", mapping.weak_joints.front(),
                                             "hold two parts of the capture together by few details. Take more "
                                             "photographs between them."));
  }
  if (median(uncertainties) > kLoosestCameras) {
    judgement.add(Verdict::kAmbiguous, {"loose_cameras",
                                        fmt::format("The cameras are known only to about {:.0f}°. Take more "
                                                    "photographs, or stand the object on a patterned mat.",
                                                    median(uncertainties)),
                                        {}});
  }
  judgement.affirm(
      fmt::format("{} cameras were measured, and agree on {} points.", posed, mapping.scene.points.size()));
}

}  // namespace

double roll_of(const CameraPose& pose) { return roll_of(rotation_of(pose)); }

Layout lay_out_by_cameras(Mapping& mapping, const Layout& first, std::span<const ImageFeatures> images,
                          std::span<const std::string> names, std::optional<Space> required,
                          const LayoutOptions& options) {
  Reconstruction& scene = mapping.scene;
  Layout layout;
  layout.standing = Standing::kFewCameras;
  const auto posed = static_cast<double>(scene.posed().size());
  if (posed < kLeastCameras) {
    scene = select_views(scene, std::vector<int>(scene.views(), -1));
  }
  if (posed < kLeastCameras ||
      posed < kUsefulShare * (posed + static_cast<double>(images_without_camera(scene, {}, first).size()))) {
    return layout;
  }
  const bool may_be_ring = first.space == Space::kCircle && lies_on_a_circle(scene);
  layout.space = required.value_or(may_be_ring ? Space::kCircle : Space::kSphere);
  const bool on_circle = layout.space == Space::kCircle;
  layout.steps = on_circle ? first.steps : StepModel{.camera_motion = {}, .chance = kUsualChance};
  layout.views = measured_views(scene, images);
  PairGraph graph(images, layout.steps.camera_motion);
  const std::vector<ViewPair> neighbours = match_neighbours(graph, layout.views);
  const double start = on_circle ? order_on_circle(layout) : order_on_sphere(layout);
  change_frame(scene, Eigen::Vector3d::Zero(), turn_about(Eigen::Vector3d::UnitZ(), -start), 1);
  judge_cameras(layout, mapping, images_without_camera(scene, layout, first), names);
  layout.standing =
      layout.judgement.verdict() == Verdict::kReliable ? Standing::kSoundCameras : Standing::kDoubtfulCameras;
  layout.words = track_words(graph, neighbours, options.max_features);
  layout.fit_regions();
  return layout;
}

void check_against_cameras(Layout& layout, Reconstruction& scene, std::span<const std::string> names) {
  std::vector<LaidView> posed = layout.views;
  std::erase_if(posed, [&](const LaidView& view) { return !scene.poses[view.image]; });
  Eigen::Matrix3Xd measured(3, posed.size());
  Eigen::Matrix3Xd laid(3, posed.size());
  for (int i = 0; i < std::ssize(posed); ++i) {
    const Viewpoint viewpoint = viewpoint_of(scene.pose(posed[i].image));
    measured.col(i) = layout.space == Space::kCircle ? viewpoint_at(azimuth_of(viewpoint)) : viewpoint;
    laid.col(i) = posed[i].viewpoint;
  }
  std::vector<double> errors;
  if (!posed.empty()) {
    const Eigen::Matrix3d rotation = best_rotation(measured, laid);
    change_frame(scene, Eigen::Vector3d::Zero(), rotation, 1);
    for (int i = 0; i < std::ssize(posed); ++i) {
      errors.push_back(angle_between(rotation * measured.col(i), laid.col(i)));
    }
  }
  const bool on_turntable = layout.steps.camera_motion.fixed || layout.standing == Standing::kSoundRows;
  const double off = quantile(errors, 0.9);
  if (off > kContradiction && on_turntable && layout.judgement.verdict() == Verdict::kReliable) {
    // The cameras lost by doubts of their own, and a long lens folds them far more often than a reliable ring is wrong.
    scene = select_views(scene, std::vector<int>(scene.views(), -1));
  } else if (off > kContradiction) {
    layout.judgement.add(Verdict::kAmbiguous,
                         {"cameras_disagree",
                          fmt::format("The {} cameras that could be measured lie up to {:.0f}° from the viewpoints.",
                                      posed.size(), to_degrees(off)),
                          {}});
  }
  if (const std::vector<int> missing = images_without_camera(scene, layout, layout); !missing.empty()) {
    const bool borne_out =
        on_turntable || static_cast<double>(posed.size()) >= kReliableShare * static_cast<double>(layout.views.size());
    report_missing(layout, missing, names, borne_out);
  }
}

}  // namespace vantage
