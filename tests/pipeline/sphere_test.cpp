#include <opencv2/imgproc.hpp>

#include "studio.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/random.h"
#include "vantage/pipeline/truth.h"

namespace vantage {
namespace {

/// The shot behind a picture that a Studio has named.
const Shot& shot_of(const ViewResult& view, const std::vector<Shot>& shots) {
  return shots.at(std::stoi(view.image.substr(std::string("view").size())));
}

/// By how many degrees the result's azimuths lead the true ones.
double azimuth_lead(const Result& result, const std::vector<Shot>& shots) {
  std::complex<double> sum;
  for (const ViewResult& view : placed_views(result)) {
    const Shot& shot = shot_of(view, shots);
    sum += std::polar(std::cos(to_radians(shot.elevation)), to_radians(view.angle - shot.azimuth));
  }
  return to_degrees(std::arg(sum));
}

double degrees_between(const std::array<double, 3>& one, const std::array<double, 3>& other) {
  return to_degrees(std::acos(std::min(1.0, Viewpoint(one.data()).dot(Viewpoint(other.data())))));
}

/// The largest error in degrees. Only the azimuth's zero is free, so z must point up and the frame not be mirrored.
double worst_error(const Result& result, const std::vector<Shot>& shots, double lead) {
  double worst = 0;
  for (const ViewResult& view : placed_views(result)) {
    Shot shot = shot_of(view, shots);
    shot.azimuth += lead;
    worst = std::max(worst, degrees_between(view.viewpoint, shot.viewpoint()));
  }
  return worst;
}

void expect_true_sphere(const Result& result, const std::vector<Shot>& shots, double most_degrees) {
  EXPECT_TRUE(result.on_sphere);
  EXPECT_EQ(result.verdict, Verdict::kReliable);
  ASSERT_EQ(placed_views(result).size(), shots.size());
  EXPECT_LT(worst_error(result, shots, azimuth_lead(result, shots)), most_degrees);
}

std::vector<Shot> stacked_rings(int count, std::initializer_list<double> elevations) {
  std::vector<Shot> shots;
  for (const double elevation : elevations) {
    std::ranges::copy(ring_shots(count, elevation), std::back_inserter(shots));
  }
  return shots;
}

Config in_space(SpaceChoice space) {
  Config config;
  config.capture.space = space;
  return config;
}

/// The renderer's rotation for a shot, in a frame whose azimuths lead the true ones by `lead` degrees.
Eigen::Matrix3d planted_rotation(Shot shot, double lead) {
  shot.azimuth += lead;
  const Eigen::Vector3d forward = -Viewpoint(shot.viewpoint().data());
  const Eigen::Vector3d right = forward.cross(Eigen::Vector3d::UnitZ()).normalized();
  Eigen::Matrix3d axes;
  axes << right, forward.cross(right), forward;
  return about_z(to_radians(shot.roll)) * axes.transpose();
}

void expect_planted_cameras(const Result& result, const std::vector<Shot>& shots, double lead) {
  // The renderer's camera is 5 units away, and a unit there fills 0.54 of the picture's shorter side.
  constexpr double kPlantedFocal = 5 * 0.54 * 3 / 4;
  const Reconstruction& scene = result.scene;
  EXPECT_FALSE(scene.from_turntable);
  ASSERT_EQ(scene.posed().size(), shots.size());
  for (const int rank : scene.posed()) {
    const ViewResult& view = result.views[rank];
    SCOPED_TRACE(view.image);
    const Eigen::Matrix3d planted = planted_rotation(shot_of(view, shots), lead);
    EXPECT_LT(to_degrees(rotation_vector(scene.pose(rank).rotation * planted.transpose()).norm()), 1.5);
    EXPECT_LT((scene.pose(rank).centre() - aimed_camera(planted).centre()).norm(), 0.04 * kCameraDistance);
    EXPECT_NEAR(scene.lens(rank).focal / kPlantedFocal, 1, 0.05);
    EXPECT_GT(view.uncertainty, 0);
    EXPECT_LT(view.uncertainty, 3);
  }
}

TEST(Dome, OfLargePicturesGetsThePlantedCamerasAndSoDoNewViews) {
  constexpr Scene kLargeScene{.width = 400, .height = 300, .noise = 1};
  // The cameras are level, since nothing else says which way is up.
  const std::vector<Shot> shots = dome_shots(32);
  const Analysis trained = analyse_capture(Studio(shots, kLargeScene).files(), {});
  ASSERT_NO_FATAL_FAILURE(expect_true_sphere(trained.result, shots, 1.5));
  const double lead = azimuth_lead(trained.result, shots);
  expect_planted_cameras(trained.result, shots, lead);

  // The points are the matrix's own features, not a second set beside them.
  const ObjectModel model = through_a_file(trained.model);
  EXPECT_GT(model.scene.points.size(), 500);
  for (const ScenePoint& point : model.scene.points) {
    const auto word_of = [&](const Measurement& seen) { return model.words.detected[seen.view][seen.keypoint]; };
    const int word = word_of(point.measurements.front());
    ASSERT_GE(word, 0);
    ASSERT_EQ(std::ranges::count(point.measurements, word, word_of), std::ssize(point.measurements));
  }

  const std::vector<Shot> between{{.azimuth = 10, .elevation = 20}, {.azimuth = 130, .elevation = 50, .roll = 90}};
  expect_planted_cameras(place_images(model, Studio(between, kLargeScene).files()), between, lead);
}

TEST(Dome, IsPlacedAlongAShortPathWithoutItsStrayAndWithItsRepeat) {
  std::vector<Shot> shots = dome_shots(40);
  shots.push_back(shots[7]);
  Studio studio(shots);
  Scene other = kSmallScene;
  other.seed = 9;
  studio.add("other", Renderer(other).render({}));
  const Result result = studio.result();
  EXPECT_EQ(view_named(result, "other.png").status, "unrelated");
  ASSERT_NO_FATAL_FAILURE(expect_true_sphere(result, shots, 8));

  const int first = std::min(find_view(result, "view7.png"), find_view(result, "view40.png"));
  EXPECT_EQ(result.views[first + 1].duplicate_of, first);
  EXPECT_EQ(result.views[first + 1].cell, result.views[first].cell);
  for (size_t rank = 1; rank < shots.size(); ++rank) {
    EXPECT_LT(degrees_between(result.views[rank].viewpoint, result.views[rank - 1].viewpoint), 45);
  }
  double detections = 0;
  double inside = 0;
  for (const FeatureResult& feature : result.features) {
    const HalfSpace disc{Viewpoint(feature.normal.data()), feature.threshold};
    for (const Detection& detection : feature.detections) {
      detections += 1;
      inside += disc.contains(Viewpoint(result.views[detection.view].viewpoint.data())) ? 1 : 0;
    }
  }
  EXPECT_GT(inside / detections, 0.85);
}

TEST(Dome, AHandHeldCameraGetsItsRollsAndNewViewsFallBetween) {
  const std::vector<Shot> shots = hand_held(dome_shots(50), 1);
  const Analysis trained = analyse_capture(Studio(shots).files(), {});
  ASSERT_NO_FATAL_FAILURE(expect_true_sphere(trained.result, shots, 10));
  for (const ViewResult& view : trained.result.views) {
    if (const Shot& shot = shot_of(view, shots); shot.elevation < 50) {
      EXPECT_LT(std::abs(wrap_signed(to_radians(view.roll - shot.roll))), to_radians(10)) << view.image;
    }
  }

  const std::vector<Shot> between{{.azimuth = 10, .elevation = 20},
                                  {.azimuth = 130, .elevation = 50, .roll = 90},
                                  {.azimuth = 250, .elevation = 75}};
  Studio fresh(between);
  Scene other = kSmallScene;
  other.seed = 9;
  fresh.add("other", Renderer(other).render({}));
  const Result result = place_images(through_a_file(trained.model), fresh.files());
  EXPECT_EQ(view_named(result, "other.png").status, "unrelated");
  ASSERT_EQ(placed_views(result).size(), between.size());
  EXPECT_LT(worst_error(result, between, azimuth_lead(trained.result, shots)), 8);
}

TEST(Dome, AnObjectOnAPatternedFloorIsSeenCloseUp) {
  // The camera climbs, so the floor moves in the picture, and pictures from one height share it.
  const std::vector<Shot> shots = stacked_rings(15, {5, 30, 55});
  const Renderer renderer({.width = 320, .height = 240, .backdrop = Backdrop::kTransparent});
  Studio studio;
  for (size_t i = 0; i < shots.size(); ++i) {
    cv::Mat floor(60, 80, CV_8UC3);
    cv::RNG(static_cast<int>(shots[i].elevation))
        .fill(floor, cv::RNG::UNIFORM, cv::Scalar(225, 0, 0), cv::Scalar(256, 250, 14));
    cv::resize(floor, floor, {320, 240});
    const cv::Mat object = renderer.render(shots[i]);
    cv::Mat colours;
    cv::Mat alpha;
    cv::cvtColor(object, colours, cv::COLOR_BGRA2BGR);
    cv::extractChannel(object, alpha, 3);
    colours.copyTo(floor, alpha > 127);
    studio.add("view" + std::to_string(i), floor);
  }
  const Analysis trained = analyse_capture(studio.files(), {});
  expect_true_sphere(trained.result, shots, 10);
  const ObjectModel model = through_a_file(trained.model);
  EXPECT_FALSE(model.framing.object_colours.empty());
  EXPECT_TRUE(place_images(model, std::vector{studio.files().front()}).views.front().training);
}

TEST(Rings, AtTwoHeightsAreASphereUnlessACircleIsAskedFor) {
  const std::vector<Shot> shots = stacked_rings(24, {10, 35});
  const Studio studio(shots);
  expect_true_sphere(studio.result(), shots, 8);
  EXPECT_FALSE(studio.result(in_space(SpaceChoice::kCircle)).on_sphere);
}

TEST(Rings, UpToOverheadAreNumberedAndKeepTheirAzimuths) {
  const std::vector<Shot> shots = stacked_rings(18, {6, 24, 42, 60, 78});
  const Result result = Studio(shots).result();
  expect_true_sphere(result, shots, 12);
  const double lead = azimuth_lead(result, shots);
  for (const ViewResult& view : result.views) {
    const Shot& shot = shot_of(view, shots);
    EXPECT_EQ(view.row, std::lround((shot.elevation - 6) / 18)) << view.image;
    EXPECT_NEAR(std::remainder(view.angle - lead - shot.azimuth, 360), 0, 6) << view.image;
  }
}

TEST(Rings, AWalkThatBobsIsACircleAndOneThatClimbsIsNot) {
  Random random(1);
  std::vector<Shot> shots = ring_shots(30);
  for (Shot& shot : shots) {
    shot.elevation = 20 + 2 * random.normal();
  }
  EXPECT_FALSE(Studio(hand_held(shots, 2)).result().on_sphere);
  shots = ring_shots(48);
  for (Shot& shot : shots) {
    shot.elevation = 25 + 20 * std::sin(3 * to_radians(shot.azimuth));
  }
  expect_true_sphere(Studio(shots).result(), shots, 12);
}

TEST(Rings, ASpiralOfTwoLapsIsASphere) {
  std::vector<Shot> shots = ring_shots(54);
  for (Shot& shot : shots) {
    shot = {.azimuth = 2 * shot.azimuth, .elevation = shot.azimuth / 7};
  }
  expect_true_sphere(Studio(shots).result(), shots, 8);
}

TEST(AskedForSphere, IsNotReliableOnOneRingOrAPlainCupOrThreeViews) {
  const Result ring = Studio(ring_shots(18)).result(in_space(SpaceChoice::kSphere));
  EXPECT_TRUE(ring.on_sphere);
  EXPECT_TRUE(gives_reason(ring, "one_circle"));
  Scene cup = kSmallScene;
  cup.subject = Subject::kPlainCup;
  for (const Result& result : {ring, Studio(dome_shots(24), cup).result(in_space(SpaceChoice::kSphere)),
                               Studio(dome_shots(3)).result(in_space(SpaceChoice::kSphere))}) {
    EXPECT_NE(result.verdict, Verdict::kReliable);
  }
}

// The file was made from `vantage render --dome --views 30 --width 200`, with a working size of 96 and 80 keypoints.
TEST(SavedModel, FormatOneStillPlacesViewsOnASphere) {
  const ObjectModel model = load_object_model(fs::path(MODEL_FOLDER) / "dome-v1.vantage");
  const std::vector<Shot> shots{
      {.azimuth = 20, .elevation = 20}, {.azimuth = 140, .elevation = 45}, {.azimuth = 270, .elevation = 30}};
  const Result result = place_images(model, Studio(shots).files());
  ASSERT_EQ(placed_views(result).size(), shots.size());
  EXPECT_LT(worst_error(result, shots, azimuth_lead(result, shots)), 12);
}

TEST(RealData, SpheresAreRecognisedAndPlaced) {
  const char* data = std::getenv("VANTAGE_DATA");
  if (data == nullptr) {
    GTEST_SKIP() << "VANTAGE_DATA is not set";
  }
  for (const auto& [name, every] : {std::pair("temple", 4), std::pair("skull", 1), std::pair("eth-cow1", 1)}) {
    const fs::path folder = fs::path(data) / "spheres" / name;
    std::vector<ImageFile> files = list_images(folder);
    std::erase_if(files, [index = 0, step = every](const ImageFile&) mutable { return index++ % step != 0; });
    Result result = analyse_capture(files, {}).result;
    compare_with_truth(result, read_truth(folder, files));
    EXPECT_TRUE(result.on_sphere) << name;
    EXPECT_EQ(result.verdict, Verdict::kReliable) << name;
    EXPECT_LT(result.truth_error.value_or(TruthError{.mean_degrees = 90}).mean_degrees, 8) << name;
  }
}

}  // namespace
}  // namespace vantage
