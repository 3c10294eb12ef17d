#include "../support/input_error.h"
#include "studio.h"
#include "vantage/io/model_file.h"
#include "vantage/results/model_io.h"
#include "vantage/results/read.h"
#include "vantage/results/scene_io.h"

namespace vantage {
namespace {

std::vector<Shot> shots_at(std::initializer_list<double> azimuths) {
  std::vector<Shot> shots;
  std::ranges::transform(azimuths, std::back_inserter(shots), [](double azimuth) { return Shot{.azimuth = azimuth}; });
  return shots;
}

/// Degrees from a view to its true place in the frame of a model's own result.
double degrees_from_truth(const ViewResult& view, double azimuth, const Result& trained) {
  return std::abs(to_degrees(wrap_signed(to_radians(view.angle - view_named(trained, "view0.png").angle - azimuth))));
}

TEST(Place, NewViewsFallBetweenTheTrainingViewsAndOtherObjectsAreRefused) {
  const Analysis trained = analyse_capture(Studio(ring_shots(24)).files(), {});
  const ObjectModel model = through_a_file(trained.model);
  EXPECT_TRUE(object_model_bytes(model) == object_model_bytes(trained.model));

  std::vector<Shot> shots = shots_at({7, 100, 203, 352, 260});
  shots.back().roll = 180;
  Studio fresh(shots);
  Scene other = kSmallScene;
  other.seed = 9;
  fresh.add("other", Renderer(other).render({}));
  const Result result = place_images(model, fresh.files());
  EXPECT_EQ(view_named(result, "other.png").status, "unrelated");
  ASSERT_EQ(placed_views(result).size(), shots.size());
  for (const ViewResult& view : placed_views(result)) {
    EXPECT_LT(degrees_from_truth(view, fresh.azimuth(view), trained.result), 4) << view.image;
  }

  const std::vector<ImageFile> alone{fresh.files().back()};
  EXPECT_EQ(place_images(model, alone).views.front().angle, view_named(result, alone.front().name).angle);
}

TEST(Place, AViewPastTheEndOfAnArcStaysOutsideIt) {
  const Analysis trained = analyse_capture(Studio(arc_shots(13, 120)).files(), {});
  const Studio fresh(shots_at({-8, 55, 128}));
  const Result result = place_images(trained.model, fresh.files());
  ASSERT_EQ(placed_views(result).size(), 3);
  EXPECT_EQ(result.views.front().image, "view0.png");
  EXPECT_GT(result.views.front().angle, 340);
  EXPECT_GT(result.views.back().angle, trained.result.coverage);
}

TEST(Place, FarPastTheEndOfAnArcIsInDoubt) {
  const Analysis trained = analyse_capture(Studio(arc_shots(13, 120)).files(), {});
  const ViewResult view = place_images(trained.model, Studio(shots_at({155})).files()).views.front();
  EXPECT_TRUE(!view.placed() || view.confidence < 0.5) << view.angle;
}

TEST(Place, ThePapersModelPlacesNewViewsByCellAndIsNotCalledReliable) {
  Config config;
  config.capture.method = Method::kWords;
  config.features.upright = true;
  const Analysis trained = analyse_capture(Studio(ring_shots(24)).files(), config);
  EXPECT_EQ(trained.result.reasons.front().code, "unchecked");
  const Studio fresh(shots_at({7, 52, 98, 157, 203, 262, 322}));
  Result result = place_images(through_a_file(trained.model), fresh.files());
  EXPECT_EQ(result.reasons.front().code, "doubtful_model");
  ASSERT_EQ(placed_views(result).size(), 7);
  // Visibility alone cannot tell a turn from its mirror image.
  const double forwards = fresh.degrees_off(result);
  std::ranges::for_each(result.views, [](ViewResult& view) { view.angle = -view.angle; });
  EXPECT_LT(std::min(forwards, fresh.degrees_off(result)), 5);
}

TEST(SavedModel, DamageIsNamed) {
  const Scratch scratch;
  const fs::path good = fs::path(MODEL_FOLDER) / "ring-v1.vantage";
  const fs::path cut = scratch.write("cut.vantage", contents(good).substr(0, 5000));
  EXPECT_THAT([&] { load_object_model(cut); }, refuses("cut.vantage", "damaged"));

  ModelFile file = ModelFile::load(good, "object", 1);
  file.set_array("features", std::vector<double>(4));
  const fs::path short_of_features = scratch.write("short.vantage", file.bytes());
  EXPECT_THAT([&] { load_object_model(short_of_features); }, refuses("short.vantage", "features is out of range"));
}

// The file was made from `vantage render --views 16 --width 200`, with a working size of 80 and 60 keypoints.
TEST(SavedModel, FormatOneStillPlacesViews) {
  const ObjectModel model = load_object_model(fs::path(MODEL_FOLDER) / "ring-v1.vantage");
  EXPECT_EQ(model.size(), 16);
  const Studio fresh(shots_at({10, 80, 170, 280}));
  const Result result = place_images(model, fresh.files());
  EXPECT_EQ(placed_views(result).size(), 4);
  EXPECT_LT(fresh.degrees_off(result), 6);
}

/// Places new views in a model of format 2, both as it was read and after it has been saved in the present format.
void expect_cameras_from(const fs::path& file, const std::vector<Shot>& shots, bool turntable, double most_degrees) {
  ASSERT_EQ(ModelFile::load(file, "object", 2).version(), 2);
  const ObjectModel read = load_object_model(file);
  const Studio fresh(shots, {.width = 340, .height = 255});
  for (const ObjectModel& model : {read, through_a_file(read)}) {
    const Result result = place_images(model, fresh.files());
    EXPECT_EQ(result.verdict, Verdict::kReliable);
    ASSERT_EQ(placed_views(result).size(), shots.size());
    EXPECT_LT(fresh.degrees_off(result), most_degrees);
    EXPECT_EQ(result.scene.posed().size(), shots.size());
    EXPECT_EQ(result.scene.from_turntable, turntable);
  }
}

// The file was made from `vantage render --views 16 --width 340`, with a working size of 80 and 100 keypoints.
TEST(SavedModel, FormatTwoStillPlacesViewsOnATurntable) {
  expect_cameras_from(fs::path(MODEL_FOLDER) / "turntable-v2.vantage", shots_at({10, 80, 170, 280}), true, 3);
}

// The result was made from `vantage render --views 8 --arc 105 --width 340`, with a working size of 80 and 60
// keypoints. Its cameras were measured.
TEST(SavedModel, FormatTwoStillMeasuresNewCameras) {
  expect_cameras_from(fs::path(MODEL_FOLDER) / "arc-v2/model.vantage", shots_at({8, 37, 66, 98}), false, 0.5);
}

TEST(StoredResult, WithCandidatesAndASceneOfVersionOneStillOpens) {
  const fs::path folder = fs::path(MODEL_FOLDER) / "arc-v2";
  Result result = read_result(folder);
  read_result_features(folder, result);
  read_result_errors(folder, result);
  read_result_scene(folder, result);
  EXPECT_EQ(result.verdict, Verdict::kReliable);
  EXPECT_FALSE(result.closed);
  EXPECT_EQ(result.features.size(), 115);
  EXPECT_EQ(result.errors.size(), 36);
  ASSERT_EQ(result.scene.posed().size(), 8);
  ASSERT_EQ(result.scene.points.size(), 721);
  for (const ScenePoint& point : result.scene.points) {
    for (const Measurement& seen : point.measurements) {
      ASSERT_LT(std::sqrt(result.scene.misfit(point.position, seen)), 2 * kInlierDeviations);
    }
  }
}

}  // namespace
}  // namespace vantage
