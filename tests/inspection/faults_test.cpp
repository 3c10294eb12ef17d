#include <opencv2/imgproc.hpp>
#include <set>

#include "../pipeline/studio.h"
#include "vantage/inspection/pixel_check.h"
#include "vantage/results/defects.h"
#include "vantage/results/model_io.h"
#include "vantage/results/text.h"

namespace vantage {
namespace {

constexpr Scene kScene{.width = 240, .height = 180, .noise = 1};
constexpr int kSpoiled = 9;
constexpr const char* kSpoiledName = "view9.png";

/// On the teapot's body, an eighth of the picture high.
cv::Rect fault_box() { return {116, 88, 23, 23}; }

cv::Mat smudged(cv::Mat picture) {
  cv::Mat blurred;
  cv::GaussianBlur(picture, blurred, {}, 3);
  blurred(fault_box()).copyTo(picture(fault_box()));
  return picture;
}

cv::Mat pasted(cv::Mat picture, const cv::Mat& source, cv::Point from = {}) {
  source(fault_box() + from).copyTo(picture(fault_box()));
  return picture;
}

cv::Mat shot_of(const Shot& shot, std::uint64_t seed = kScene.seed) {
  Scene scene = kScene;
  scene.seed = seed;
  return Renderer(scene).render(shot);
}

std::vector<std::string> flagged(const Result& result) {
  std::vector<std::string> names;
  for (const ViewResult& view : result.views) {
    if (view.flagged()) {
      names.push_back(view.image);
    }
  }
  return names;
}

/// Tries every entry of the matrix against the model.
void expect_every_disagreement_listed(const Result& result) {
  std::multiset<std::tuple<int, int, ErrorKind>> expected;
  for (int index = 0; const FeatureResult& feature : result.features) {
    for (int view = 0; view < std::ssize(placed_views(result)); ++view) {
      const HalfSpace region{Viewpoint(feature.normal.data()), feature.threshold};
      const auto detections = std::ranges::count(feature.detections, view, &Detection::view);
      ASSERT_LE(detections, 1);
      if (region.contains(Viewpoint(result.views[view].viewpoint.data())) != (detections == 1)) {
        expected.emplace(view, index, detections == 1 ? ErrorKind::kSpurious : ErrorKind::kMissed);
      }
    }
    ++index;
  }
  std::multiset<std::tuple<int, int, ErrorKind>> listed;
  for (const Inconsistency& error : result.errors) {
    if (error.kind != ErrorKind::kMisplaced) {
      listed.emplace(error.view, error.feature, error.kind);
    }
    EXPECT_TRUE(result.views[error.view].preview_box.contains({error.at.x, error.at.y}));
  }
  EXPECT_FALSE(listed.empty());
  EXPECT_TRUE(listed == expected);
  EXPECT_TRUE(std::ranges::is_sorted(result.errors, std::greater(), &Inconsistency::score));
}

/// Only the spoiled picture is flagged, and its fault is outlined.
void expect_found(const Result& result, const std::string& name = kSpoiledName) {
  EXPECT_EQ(flagged(result), std::vector{name}) << result_text(result);
  const Defect& defect = result.views[find_view(result, name)].defects.at(0);
  const cv::Rect outlined = bounds_of(defect);
  EXPECT_GT((outlined & fault_box()).area(), 0.25 * (outlined | fault_box()).area()) << outlined;
}

TEST(Faults, SoundCapturesAreLeftAlone) {
  Scene cluttered = kScene;
  cluttered.backdrop = Backdrop::kClutter;
  for (const Result& result :
       {Studio(ring_shots(30), cluttered).result(), Studio(hand_held(ring_shots(30), 3), kScene).result(),
        Studio(uneven_shots(30, 2), kScene).result(), Studio(arc_shots(12, 120), kScene).result()}) {
    EXPECT_EQ(flagged(result), std::vector<std::string>()) << result_text(result);
    expect_every_disagreement_listed(result);
  }
}

TEST(Faults, EachKindIsFoundOnARing) {
  const std::vector<Shot> shots = ring_shots(30);
  Studio studio(shots, kScene);
  const auto result_with = [&](const cv::Mat& picture) {
    studio.add("view9", picture);
    return studio.result();
  };
  const cv::Mat sound = shot_of(shots[kSpoiled]);
  const cv::Mat far_side = shot_of(shots[kSpoiled + 10]);
  {
    SCOPED_TRACE("a smudge");
    expect_found(result_with(smudged(sound.clone())));
  }
  for (const cv::Point from : {cv::Point(), cv::Point(-21, 13)}) {
    SCOPED_TRACE(testing::Message() << "a copy from " << from.x);
    expect_found(result_with(pasted(sound.clone(), far_side, from)));
  }
  {
    SCOPED_TRACE("a piece of another object");
    expect_found(result_with(pasted(sound.clone(), shot_of({}, 5))));
  }
  {
    SCOPED_TRACE("a plain cover");
    expect_found(result_with(pasted(sound.clone(), cv::Mat(sound.size(), CV_8UC3, {60, 80, 130}))));
  }
  cv::Mat shaken;
  cv::GaussianBlur(sound, shaken, {}, 1.5);
  EXPECT_EQ(flagged(result_with(shaken)), std::vector<std::string>{kSpoiledName});
}

TEST(Faults, ASmudgeIsFoundHandHeldOnAnArcAndOnASphere) {
  for (const std::vector<Shot>& shots : {hand_held(ring_shots(30), 1), arc_shots(kSpoiled + 2, 110), dome_shots(90)}) {
    SCOPED_TRACE(testing::Message() << shots.size() << " views");
    Studio studio(shots, kScene);
    studio.add("view9", smudged(shot_of(shots[kSpoiled])));
    const Result result = studio.result();
    EXPECT_EQ(result.on_sphere, shots.size() == 90);
    expect_found(result);
  }
}

TEST(Faults, PlacedPicturesAreExaminedAgainstTheModel) {
  const ObjectModel model = analyse_capture(Studio(ring_shots(24), kScene).files(), {}).model;
  Studio fresh({{.azimuth = 7}, {.azimuth = 200}, {.azimuth = 310}}, kScene);
  fresh.add("new", smudged(shot_of({.azimuth = 110})));
  expect_found(place_images(model, fresh.files()), "new.png");
  fresh.add("new", pasted(shot_of({.azimuth = 110}), shot_of({.azimuth = 240})));
  expect_found(place_images(model, fresh.files()), "new.png");
}

cv::Mat blurred(const cv::Mat& picture, double sigma) {
  cv::Mat soft;
  cv::GaussianBlur(picture, soft, {}, sigma);
  return soft;
}

cv::Mat transformed(const cv::Mat& picture, const cv::Matx33f& mixing) {
  cv::Mat changed;
  cv::transform(picture, changed, mixing);
  return changed;
}

TEST(Faults, BlurAndWrongColourFailButOtherLightPasses) {
  const Scratch scratch;
  const Analysis trained = analyse_capture(Studio(ring_shots(24), kScene).files(), {});
  const ObjectModel model = load_object_model(scratch.write("model", object_model_bytes(trained.model)));
  const cv::Mat sound = shot_of({.azimuth = 110});
  Studio fresh({{.azimuth = 200, .exposure = 0.6}}, kScene);
  fresh.add("warm", transformed(sound, cv::Matx33f::diag({0.92, 1, 1.08})));
  fresh.add("blurred", blurred(sound, 1.5));
  fresh.add("recoloured", transformed(sound, {0, 1, 0, 0, 0, 1, 1, 0, 0}));
  const Result result = place_images(model, fresh.files());
  const auto view = [&](const char* name) { return result.views[find_view(result, name)]; };
  EXPECT_TRUE(view("view0.png").passed());
  EXPECT_TRUE(view("warm.png").passed());
  EXPECT_EQ(finding_of(view("blurred.png")), "blurred");
  EXPECT_EQ(finding_of(view("recoloured.png")), "wrong colour");
  EXPECT_TRUE(bounds_of(view("recoloured.png").defects.at(0)).contains(fault_box().tl()));
  // The model has views at 105 and 120 degrees.
  EXPECT_EQ(view("recoloured.png").reference, "view7.png");
  EXPECT_FALSE(view("recoloured.png").reference_preview.empty());
}

TEST(Faults, WhatCannotBeCheckedDoesNotPass) {
  const std::vector<Shot> shots = ring_shots(24);
  Studio studio(shots, kScene);
  studio.add("view9", blurred(shot_of(shots[kSpoiled]), 6));
  const Result result = studio.result();
  EXPECT_STREQ(check_name(result.views[find_view(result, kSpoiledName)]), "fail");

  // A model of one view has nothing to compare that view with.
  ObjectModel model = analyse_capture(studio.files(), {}).model;
  model.views.resize(1);
  model.visibility.viewpoints.resize(1);
  const ModelView& only = model.views.front();
  const std::vector<QueryView> queries{{model.images.data(), only.grey, only.colours,
                                        model.visibility.viewpoints.front(), model.words.detected.front(), 0}};
  EXPECT_FALSE(check_pixels(model, queries).front().is_complete());
}

TEST(Faults, ThePapersWordsHaveTheirErrorsListed) {
  Config config;
  config.capture.method = Method::kWords;
  const Result result = Studio(ring_shots(24), kScene).result(config);
  EXPECT_EQ(flagged(result), std::vector<std::string>());
  expect_every_disagreement_listed(result);
}

}  // namespace
}  // namespace vantage
