#include "cameras.h"
#include "scene_keypoints.h"
#include "vantage/cameras/locate.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Pictures with less than the area of a square of this side seldom have the detail for a camera.
constexpr double kLeastCameraSide = 280;
/// Past this many views the tables over all pairs would outgrow the rest.
constexpr size_t kMostCameraViews = 2000;
/// This many views lie close enough together to match with fewer pixels.
constexpr size_t kManyViews = 80;
/// So do this many frames of a video, which are chosen at even steps.
constexpr size_t kManyFrames = 40;
/// Each view is matched with this many of those most like it, besides its neighbours in the first layout.
constexpr int kLikelyPartners = 4;
/// Each closer look can bring further views within reach.
constexpr int kCloserLooks = 2;

/// One lens for each focal length that the photographs state, and one for those that state none.
Reconstruction blank_scene(std::span<const double> stated_focals) {
  Reconstruction scene;
  for (const double stated : stated_focals) {
    const auto lens = std::ranges::find(scene.lenses, stated, &Lens::stated_focal);
    scene.lens_of.push_back(static_cast<int>(lens - scene.lenses.begin()));
    if (lens == scene.lenses.end()) {
      scene.lenses.push_back({stated > 0 ? stated : 1, 0, stated});
    }
  }
  scene.poses.resize(stated_focals.size());
  return scene;
}

Eigen::Vector2d in_picture(const Photo& photo, Point at) {
  const cv::Point2f pixel = photo.in_original(at);
  return Eigen::Vector2d(pixel.x - photo.original.width / 2.0, pixel.y - photo.original.height / 2.0) /
         std::max(photo.original.width, photo.original.height);
}

/// From the pictures at working size, which is enough for the report.
void colour_points(Reconstruction& scene, const CaptureFeatures& capture) {
  for (ScenePoint& point : scene.points) {
    const Measurement& seen = point.measurements[point.measurements.size() / 2];
    const Photo& photo = capture.photo_of(seen.view);
    const double longer = std::max(photo.original.width, photo.original.height);
    const auto index = [&](double at, int side, double start, double length, int count) {
      return std::clamp(cvFloor((at * longer + side / 2.0 - start) / length * count), 0, count - 1);
    };
    const auto& colour = photo.pixels.at<cv::Vec3b>(
        index(seen.at.y(), photo.original.height, photo.box.y, photo.box.height, photo.pixels.rows),
        index(seen.at.x(), photo.original.width, photo.box.x, photo.box.width, photo.pixels.cols));
    point.colour = {colour[2], colour[1], colour[0]};
  }
}

}  // namespace

bool suits_cameras(const CaptureFeatures& capture) {
  std::vector<double> sides(capture.images.size());
  for (int image = 0; image < std::ssize(sides); ++image) {
    sides[image] = std::sqrt(capture.photo_of(image).original.area());
  }
  return sides.size() <= kMostCameraViews && median(sides) >= kLeastCameraSide;
}

CaptureCameras measure_cameras(const CaptureFeatures& capture, std::span<const ImageFile> files, const Layout& first) {
  const std::vector<int> all = all_indices(static_cast<int>(capture.images.size()));
  std::vector<double> stated_focals(all.size());
  const auto look_at = [&](std::span<const int> images, const Scrutiny& scrutiny) {
    Progress progress("Looking for cameras", std::ssize(images));
    return parallel_map(static_cast<int>(images.size()), [&](int i) {
      const LoadedImage image = load_image(files[capture.copies[images[i]].front()], scrutiny.decoded_side());
      stated_focals[images[i]] = stated_focal_of(image);
      progress.advance();
      return find_scene_keypoints(image, scrutiny);
    });
  };
  const bool close_steps = all.size() >= (capture.images.front().frame ? kManyFrames : kManyViews);
  ViewGraph graph(look_at(all, close_steps ? kQuickLook : kFirstLook));
  const Reconstruction blank = blank_scene(stated_focals);
  std::vector<int> order = each_of(first.views, &LaidView::image);
  graph.add(pairs_along(order, 1, first.closed));
  graph.add(graph.likely_pairs(all, kLikelyPartners));
  drop_still_background(graph);
  CaptureCameras cameras{reconstruct(graph, blank), {}};

  std::vector<bool> enlarged(all.size());
  // Where most of a turntable's views fail, its ring makes better use of more pixels, and gives cameras too.
  const bool left_to_ring = first.steps.camera_motion.fixed && 2 * cameras.mapping.scene.posed().size() <= all.size();
  for (int look = 0; look < kCloserLooks && !left_to_ring; ++look) {
    std::vector<int> needy = views_in_need(graph, cameras.mapping);
    std::erase_if(needy, [&](int image) { return enlarged[image]; });
    if (needy.empty()) {
      break;
    }
    std::vector<SceneView> closer = look_at(needy, kCloserLook);
    std::vector<ViewPair> again;
    for (size_t i = 0; i < needy.size(); ++i) {
      enlarged[needy[i]] = true;
      SceneView moving = without_known_background(std::move(closer[i]), graph.view(needy[i]));
      std::ranges::copy(graph.replace(needy[i], std::move(moving)), std::back_inserter(again));
    }
    graph.add(std::move(again));
    drop_still_background(graph);
    cameras.mapping = reconstruct(graph, blank);
  }
  cameras.keypoints = keep_measured_keypoints(cameras.mapping.scene, graph);
  colour_points(cameras.mapping.scene, capture);
  return cameras;
}

Reconstruction turntable_cameras(const CaptureFeatures& capture, const Layout& ring, const Turntable& turntable) {
  // A word is a point if it lasts this many views and lies within this many pixels at working size in each.
  constexpr size_t kLeastPointViews = 3;
  constexpr double kMostPixelsOff = 1.5;
  const Photo& usual = capture.photo_of(std::ranges::max(ring.views, {}, [&](const LaidView& view) {
                                          return capture.framing.fits(capture.photo_of(view.image).original);
                                        }).image);
  const double unit = usual.unit() / static_cast<double>(std::max(usual.original.width, usual.original.height));
  const double deviation = kMostPixelsOff * unit / std::max(usual.pixels.cols, usual.pixels.rows);
  std::vector<std::optional<double>> azimuths(capture.images.size());
  std::vector<ScenePoint> words(ring.words.vocabulary.size());
  for (const LaidView& view : ring.views) {
    // A picture of another shape was cropped, or taken from elsewhere.
    if (capture.framing.fits(capture.photo_of(view.image).original)) {
      azimuths[view.image] = azimuth_of(view.viewpoint);
    }
  }
  Reconstruction scene = turntable_scene(turntable, in_picture(usual, 0), unit, azimuths);
  const auto upright = [](const LaidView& view) { return std::cos(view.roll) > 0; };
  const bool mostly_upright = 2 * std::ranges::count_if(ring.views, upright) >= std::ssize(ring.views);
  for (const LaidView& view : ring.views) {
    if (std::optional<CameraPose>& pose = scene.poses[view.image]; pose && upright(view) != mostly_upright) {
      pose->rotation.topRows<2>() *= -1;
      pose->translation.head<2>() *= -1;
    }
  }
  for (const int image : scene.posed()) {
    for (int keypoint = 0; const int word : ring.words.detected[image]) {
      const Point at = capture.images[image].keypoints[keypoint++].at;
      if (word >= 0) {
        words[word].measurements.push_back(
            {image, 0, in_picture(capture.photo_of(image), at), 1 / (deviation * deviation)});
      }
    }
  }
  for (ScenePoint& word : words) {
    const auto position =
        word.measurements.size() < kLeastPointViews ? std::nullopt : triangulate(scene, word.measurements);
    if (position && std::ranges::all_of(word.measurements,
                                        [&](const Measurement& seen) { return scene.misfit(*position, seen) < 1; })) {
      word.position = *position;
      scene.points.push_back(std::move(word));
    }
  }
  colour_points(scene, capture);
  return scene;
}

}  // namespace vantage
