#include <opencv2/imgproc.hpp>

#include "studio.h"
#include "vantage/core/random.h"
#include "vantage/pipeline/truth.h"

namespace vantage {
namespace {

TEST(Reasons, NameWhatIsMissingFromACapture) {
  EXPECT_TRUE(gives_reason(Studio(arc_shots(4, 30)).result(), "few_views"));
  EXPECT_TRUE(gives_reason(Studio(arc_shots(12, 110)).result(), "open_arc"));

  const Studio studio(ring_shots(18));
  Config guessing;
  guessing.capture.measure_angles = false;
  EXPECT_TRUE(gives_reason(studio.result(guessing), "rough_angles"));
  for (int i = 0; i < 20; ++i) {
    studio.scratch.write("empty" + std::to_string(i) + ".jpg", "");
  }
  const Result gutted = studio.result();
  EXPECT_EQ(gutted.verdict, Verdict::kAmbiguous);
  EXPECT_EQ(gutted.reasons.front().code, "lost_files");
}

void expect_true_ring(const std::vector<Shot>& shots, double most_degrees) {
  const Studio studio(shots);
  const Result result = studio.result();
  EXPECT_EQ(result.verdict, Verdict::kReliable);
  EXPECT_TRUE(is_ring(result));
  EXPECT_EQ(placed_views(result).size(), shots.size());
  EXPECT_LT(studio.degrees_off(result), most_degrees);
}

TEST(Steps, SeenFromOverheadMakeAFullTurn) { expect_true_ring(ring_shots(20, 78), 2); }

TEST(Steps, ThatAreWideInOneHalfAreNotMergedForTheSakeOfTheOther) {
  std::vector<Shot> shots = ring_shots(90);
  std::erase_if(shots, [](const Shot& shot) { return shot.azimuth > 181 && std::lround(shot.azimuth) % 24 != 12; });
  expect_true_ring(shots, 3);
}

TEST(Steps, OfASecondLapFallBetweenThoseOfTheFirst) {
  std::vector<Shot> shots = ring_shots(43);
  std::ranges::for_each(shots, [](Shot& shot) { shot.azimuth = std::fmod(2.03 * shot.azimuth, 360); });
  expect_true_ring(shots, 2);
}

TEST(Groups, ExposuresAndZoomsShareTheirViewpoint) {
  const std::vector<Shot> shots = ring_shots(24);
  Studio studio(shots);
  const Renderer renderer(kSmallScene);
  Shot zoomed = shots[5];
  zoomed.zoom *= 1.4;
  studio.add("zoomed", renderer.render(zoomed, 50), zoomed.azimuth);
  studio.add("dark", renderer.render(shots[5], 51) * 0.6, zoomed.azimuth);
  const Result result = studio.result();
  EXPECT_EQ(result.verdict, Verdict::kReliable);
  EXPECT_EQ(view_named(result, "zoomed.png").angle, view_named(result, "view5.png").angle);
  EXPECT_EQ(view_named(result, "dark.png").angle, view_named(result, "view5.png").angle);
  EXPECT_EQ(std::ranges::count_if(result.views, [](const ViewResult& view) { return view.duplicate_of >= 0; }), 2);
}

TEST(Groups, TheSmallerOfTwoObjectsIsSetAside) {
  Studio studio(ring_shots(30));
  Scene other = kSmallScene;
  other.seed = 9;
  const Renderer renderer(other);
  for (int i = 0; const Shot& shot : ring_shots(18)) {
    studio.add("other" + std::to_string(i++), renderer.render(shot));
  }
  const Result result = studio.result();
  EXPECT_TRUE(gives_reason(result, "other_object"));
  EXPECT_TRUE(studio.in_order(result));
  for (const ViewResult& view : result.views) {
    EXPECT_EQ(view.status, view.image.starts_with("other") ? "other_object" : "placed");
  }
}

TEST(Overlay, AWatermarkDoesNotShrinkTheTurn) {
  const Scene scene{.width = 280, .height = 210, .noise = 1};
  const Renderer renderer(scene);
  Studio studio;
  for (int i = 0; const Shot& shot : ring_shots(30)) {
    const cv::Mat picture = renderer.render(shot, i);
    cv::Mat marked = picture.clone();
    for (const int y : {75, 110, 145}) {
      cv::putText(marked, "PROOF COPY 17", {25, y}, cv::FONT_HERSHEY_SIMPLEX, 0.9, cv::Scalar::all(128), 2);
    }
    studio.add("view" + std::to_string(i++), 0.4 * picture + 0.6 * marked, shot.azimuth);
  }
  const Result result = studio.result();
  EXPECT_TRUE(is_ring(result));
  EXPECT_TRUE(studio.in_order(result));
  EXPECT_LT(studio.degrees_off(result), 3);
}

TEST(Words, StarvingTheModelOfThemCostsRunAndPlaceTheirAccuracy) {
  // With the camera rolled any way, no prior can stand in for the words.
  std::vector<Shot> shots = ring_shots(30);
  Random random(1);
  std::ranges::for_each(shots, [&](Shot& shot) { shot.roll = random.uniform(-80, 80); });
  const Studio studio(shots);
  std::vector<Shot> between = ring_shots(10);
  std::ranges::for_each(between, [](Shot& shot) { shot.azimuth += 6; });
  const Studio fresh(hand_held(between, 3));
  const auto placed_well = [&](const ObjectModel& model) {
    const Result result = place_images(model, fresh.files());
    return placed_views(result).size() == between.size() && fresh.degrees_off(result) < 5;
  };
  Config config;
  config.capture.space = SpaceChoice::kCircle;
  const Analysis fed = analyse_capture(studio.files(), config);
  EXPECT_TRUE(studio.in_order(fed.result));
  EXPECT_TRUE(placed_well(fed.model));

  config.capture.max_features = 2;
  const Result starved = studio.result(config);
  EXPECT_FALSE(placed_views(starved).size() == 30 && studio.in_order(starved));
  EXPECT_NE(starved.verdict, Verdict::kReliable);

  // The viewpoints are still the right ones here, so the loss is placing's own.
  ObjectModel cut = fed.model;
  for (KeypointFeatures& detected : cut.words.detected) {
    std::ranges::replace_if(
        detected, [](int word) { return word >= 2; }, -1);
  }
  cut.visibility.features.resize(2);
  cut.words.vocabulary = Vocabulary(cut.images, cut.words.detected, 2);
  EXPECT_FALSE(placed_well(cut));
}

TEST(ManyViews, AreOrderedThroughASampleAndSavedThinned) {
  const Studio studio(ring_shots(520), {.width = 120, .height = 90, .noise = 0});
  const Analysis analysis = analyse_capture(studio.files(), {});
  EXPECT_EQ(placed_views(analysis.result).size(), 520);
  EXPECT_TRUE(is_ring(analysis.result));
  EXPECT_LT(studio.degrees_off(analysis.result), 3);
  const ObjectModel saved = through_a_file(analysis.model);
  EXPECT_EQ(saved.size(), kMostSavedViews);
  EXPECT_EQ(saved.visibility.viewpoints.back(), analysis.model.visibility.viewpoints.back());
}

TEST(RealData, CoilIsOrderedInEvenAndUnevenSteps) {
  const char* data = std::getenv("VANTAGE_DATA");
  if (data == nullptr) {
    GTEST_SKIP() << "VANTAGE_DATA is not set";
  }
  const std::vector<ImageFile> all = list_images(fs::path(data) / "coil-20");
  std::array<int, 2> exact{};
  std::array<std::string, 2> inexact;
  int misleading = 0;
  for (const int object : coil_objects(all)) {
    for (const int uneven : {0, 1}) {
      std::vector<ImageFile> files = pick_views(all, object, 2 - uneven);
      // Steps of 5, 15, 20 and 5 degrees, over and over.
      std::erase_if(files, [&](const ImageFile& file) {
        const long place = std::lround(*file.true_angle / 5) % 9;
        return uneven == 1 && place != 0 && place != 1 && place != 4 && place != 8;
      });
      Result result = analyse_capture(files, {}).result;
      compare_with_truth(result, truth_in_names(files));
      const bool right = is_ring(result) && result.truth_error->share_in_order == 1;
      if (right && placed_views(result).size() == files.size()) {
        ++exact[uneven];
      } else {
        inexact[uneven] += "\nobject " + std::to_string(object) + ": " + layout_phrase(result);
      }
      misleading += result.verdict == Verdict::kReliable && result.truth_error->mean_degrees > 15 ? 1 : 0;
    }
  }
  EXPECT_GE(exact[0], 19) << inexact[0];
  EXPECT_GE(exact[1], 17) << inexact[1];
  EXPECT_LE(misleading, 1);
}

}  // namespace
}  // namespace vantage
