#include <gmock/gmock.h>
#include <webp/demux.h>

#include <opencv2/imgproc.hpp>

#include "planted_result.h"
#include "scratch.h"
#include "vantage/core/error.h"
#include "vantage/core/random.h"
#include "vantage/images/encode.h"
#include "vantage/images/load.h"
#include "vantage/outputs/spin/animation.h"

namespace vantage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<int> shown(const Result& result, const SpinOptions& options = {}, int row = 0) {
  const SpinRow chosen = choose_spin(result, options).rows.at(row);
  std::vector<int> views;
  for (const int frame : chosen.frames) {
    views.push_back(chosen.positions[frame].view);
  }
  return views;
}

std::vector<Shot> shots_at(std::initializer_list<double> azimuths) {
  std::vector<Shot> shots;
  for (const double azimuth : azimuths) {
    shots.push_back({.azimuth = azimuth});
  }
  return shots;
}

TEST(SpinChoice, StartsAndTurnsAsAsked) {
  Result result = planted_result(ring_shots(5), 0);
  result.views[4].error_score = 1;
  add_left_out(result, "stray.png", "unrelated", "");
  EXPECT_THAT(shown(result, {.reverse = true}), ElementsAre(0, 3, 2, 1));
  EXPECT_THAT(shown(result, {.first = "teapot/v2.png", .reverse = true}), ElementsAre(2, 1, 0, 3));
  for (const char* name : {"v4.png", "stray.png", "nothing.png"}) {
    EXPECT_THROW(shown(result, {.first = name}), InputError);
  }
  result.closed = false;
  EXPECT_THAT(shown(result, {.reverse = true}), ElementsAre(3, 2, 1, 0));
  EXPECT_THAT(shown(result, {.first = "v3.png"}), ElementsAre(3, 2, 1, 0));
  EXPECT_THROW(shown(result, {.first = "v1.png"}), InputError);
}

TEST(SpinChoice, SpacesFramesByAngle) {
  Result result = planted_result(shots_at({0, 10, 20, 30, 85, 120, 175, 200, 275}), 0);
  EXPECT_THAT(shown(result, {.frames = 4}), ElementsAre(0, 4, 6, 8));
  EXPECT_THAT(shown(result, {.reverse = true, .frames = 4}), ElementsAre(0, 8, 6, 4));
  EXPECT_THROW(shown(result, {.frames = 10}), InputError);
  result.closed = false;
  EXPECT_THAT(shown(result, {.frames = 3}), ElementsAre(0, 5, 8));
}

TEST(SpinChoice, SeveralRowsFormAGrid) {
  std::vector<Shot> shots = ring_shots(8, 10);
  std::ranges::copy(ring_shots(8, 40), std::back_inserter(shots));
  std::reverse(shots.begin() + 8, shots.end());
  Result result = planted_result(shots, 0);
  for (int view = 8; view < 16; ++view) {
    result.views[view].row = 1;
  }
  EXPECT_THAT(shown(result, {.first = "v2.png", .frames = 4}, 1), ElementsAre(13, 11, 9, 15));
  EXPECT_THAT(shown(result, {.frames = 2, .row = 1}), ElementsAre(15, 11));
  result.views[3].error_score = 2;
  EXPECT_THAT(shown(result, {.first = "v0.png"}), ElementsAre(0, 1, 2, testing::AnyOf(2, 4), 4, 5, 6, 7));
}

TEST(SpinChoice, APathOverTheSphereTurnsTheSameWayFromEitherEnd) {
  std::vector<Shot> shots{{90, 0}, {60, 20}, {30, 40}, {0, 60}};
  EXPECT_THAT(shown(planted_result(shots, 0)), ElementsAre(3, 2, 1, 0));
  EXPECT_TRUE(choose_spin(planted_result(shots, 0), {.first = "v0.png"}).reversed);
  std::ranges::reverse(shots);
  EXPECT_THAT(shown(planted_result(shots, 0)), ElementsAre(0, 1, 2, 3));
  EXPECT_FALSE(choose_spin(planted_result(shots, 0)).reversed);
}

/// Pictures on disk with a result that knows their turns, and nothing of their faults.
class SpinOnDisk : public testing::Test {
 protected:
  void shoot(const std::vector<Shot>& shots, const Scene& scene = kPlantedScene) {
    result = planted_result(shots, 0);
    result.image_folder = scratch.path() / "images";
    const Renderer renderer(scene);
    for (size_t i = 0; i < shots.size(); ++i) {
      result.views[i].roll = 90 * std::round(shots[i].roll / 90);
      save(i, renderer.render(shots[i]));
    }
  }

  void save(size_t view, const cv::Mat& picture) {
    scratch.write("images/" + result.views[view].image, encode_png(picture));
  }

  cv::Mat original(size_t view) { return load_image(result.image_folder / result.views[view].image).pixels; }

  std::vector<cv::Mat> exported(const std::optional<FrameOptions>& options = FrameOptions()) {
    OutputFolder folder(out, "test");
    const std::vector<std::string> names = write_frames(folder, result, choose_spin(result), options);
    folder.commit();
    std::vector<cv::Mat> frames(names.size());
    std::ranges::transform(names, frames.begin(),
                           [&](const std::string& name) { return load_image(out / name).pixels; });
    return frames;
  }

  std::vector<int> milliseconds_of(const AnimationOptions& options) {
    const std::string bytes = spin_animation(result, choose_spin(result), options);
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data), WebPDemuxDelete);
    std::vector<int> lengths;
    for (WebPIterator frame{}; WebPDemuxGetFrame(file.get(), static_cast<int>(lengths.size()) + 1, &frame) != 0;) {
      lengths.push_back(frame.duration);
      has_alpha = frame.has_alpha != 0;
    }
    return lengths;
  }

  Scratch scratch;
  fs::path out = scratch.path() / "out";
  Result result;
  bool has_alpha = false;
};

double mean_difference(const cv::Mat& a, const cv::Mat& b) {
  return cv::norm(a, b, cv::NORM_L1) / static_cast<double>(3 * a.total());
}

/// Where a picture lies within a larger one.
cv::Point2d offset_in(const cv::Mat& whole, const cv::Mat& part) {
  cv::Mat fit;
  cv::Point best;
  cv::matchTemplate(whole, part, fit, cv::TM_CCOEFF_NORMED);
  cv::minMaxLoc(fit, nullptr, nullptr, nullptr, &best);
  return best;
}

TEST_F(SpinOnDisk, TheSharpestSoundShotOfTheUsualExposureIsTaken) {
  shoot(shots_at({0, 0, 0, 0, 120, 120, 240, 359.5}));
  cv::Mat blurred;
  cv::GaussianBlur(original(0), blurred, {}, 1);
  save(0, blurred);
  save(7, blurred);
  save(1, original(1) * 0.5);
  result.views[1].duplicate_of = result.views[2].duplicate_of = result.views[3].duplicate_of = 0;
  result.views[5].duplicate_of = 4;
  result.views[2].error_score = result.views[4].error_score = 2;
  EXPECT_THAT(shown(result), ElementsAre(3, 5, 6));
  EXPECT_THAT(shown(result, {.first = "v4.png"}), ElementsAre(5, 6, 3));
  exported(std::nullopt);
  EXPECT_EQ(contents(out / "frame_002.png"), contents(result.image_folder / "v5.png"));
  EXPECT_THAT(contents(out / "frames.csv"), HasSubstr("frame_003.png,v6.png,240,0,2\n"));
  EXPECT_THAT(contents(out / "dropped.csv"), HasSubstr("v1.png,a retake of v3.png\nv2.png,\"flagged"));
}

TEST_F(SpinOnDisk, WobbleAndFlickerAreRemoved) {
  const std::vector<Shot> steady = ring_shots(24);
  std::vector<Shot> careless = steady;
  Random random(1);
  for (Shot& shot : careless) {
    shot = {shot.azimuth,
            shot.elevation,
            random.uniform(-1.5, 1.5),
            random.uniform(-0.03, 0.03),
            random.uniform(-0.03, 0.03),
            1,
            random.uniform(0.8, 1)};
  }
  shoot(careless);
  const std::vector<cv::Mat> frames = exported();
  const Renderer renderer(kPlantedScene);
  std::vector<cv::Point2d> offsets;
  std::vector<double> gains;
  for (size_t i = 0; i < frames.size(); ++i) {
    cv::Mat truth;
    cv::copyMakeBorder(renderer.render(steady[i]), truth, 20, 20, 20, 20, cv::BORDER_REPLICATE);
    offsets.push_back(offset_in(truth, frames[i]));
    gains.push_back(cv::mean(frames[i])[1] / cv::mean(truth(cv::Rect(offsets.back(), frames[i].size())))[1]);
  }
  // As shot, the jumps reach 12 pixels and 20%.
  for (size_t i = 1; i < frames.size(); ++i) {
    EXPECT_LT(cv::norm(offsets[i] - offsets[i - 1]), 2.5) << i;
    EXPECT_NEAR(gains[i], gains[i - 1], 0.02) << i;
  }
}

TEST_F(SpinOnDisk, FacesOfOtherColoursAreNoChangeOfLight) {
  shoot(ring_shots(12));
  // Plain faces share no points. One of another colour fills most of each second picture, and the top stays grey.
  const std::array<cv::Vec3b, 3> paints{{{60, 60, 200}, {170, 170, 170}, {180, 120, 60}}};
  for (size_t view = 0; view < 12; ++view) {
    cv::Mat3b box(150, 200, paints[view / 2 % 3]);
    box.rowRange(0, 45) = cv::Vec3b::all(150);
    save(view, box);
  }
  for (const cv::Mat& frame : exported()) {
    const cv::Vec3d top = frame.at<cv::Vec3b>(frame.rows / 20, frame.cols / 2);
    EXPECT_LT(cv::norm(top / top[1], cv::Vec3d::all(1)), 0.04) << top;
  }
}

TEST_F(SpinOnDisk, AFlickeringWhiteBalanceIsEvenedOut) {
  shoot(ring_shots(24));
  for (size_t view = 0; view < 24; ++view) {
    cv::Mat picture = original(view);
    cv::multiply(picture, view % 2 == 0 ? cv::Scalar(0.8, 0.85, 0.9) : cv::Scalar(0.9, 0.85, 0.8), picture);
    save(view, picture);
  }
  const auto corner_warmth = [](const cv::Mat3b& frame) {
    return static_cast<double>(frame(2, 2)[2]) / frame(2, 2)[0];
  };
  const std::vector<cv::Mat> frames = exported();
  // As shot, neighbours differ by 27%.
  for (size_t i = 1; i < frames.size(); ++i) {
    EXPECT_NEAR(corner_warmth(frames[i]) / corner_warmth(frames[i - 1]), 1, 0.03) << i;
  }
}

TEST_F(SpinOnDisk, AnOrbitingObjectIsCentredWholeAndTransparent) {
  std::vector<Shot> shots = ring_shots(12);
  for (Shot& shot : shots) {
    shot.zoom = 0.6;
    shot.shift_x = 0.1 + 0.12 * shot.viewpoint()[1];
  }
  Scene scene = kPlantedScene;
  scene.backdrop = Backdrop::kTransparent;
  shoot(shots, scene);
  exported();
  cv::Mat swept;
  for (const fs::path& file : fs::directory_iterator(out)) {
    if (file.extension() == ".png") {
      const cv::Mat object = load_image(file).mask;
      const cv::Rect box = cv::boundingRect(object);
      EXPECT_NEAR(box.x + box.width / 2.0, object.cols / 2.0, 9);  // It orbits by 18 pixels, 15 off the middle.
      swept = swept.empty() ? object : swept | object;
    }
  }
  const cv::Rect box = cv::boundingRect(swept);
  EXPECT_EQ(box & cv::Rect(2, 2, swept.cols - 4, swept.rows - 4), box);
  EXPECT_GT(box.width, 0.8 * swept.cols);

  milliseconds_of({AnimationFormat::kWebp});
  EXPECT_TRUE(has_alpha);
  const cv::Mat1b gif = load_image(scratch.write("spin.gif", spin_animation(result, choose_spin(result)))).mask;
  ASSERT_FALSE(gif.empty());
  EXPECT_EQ(gif(0, 0), 0);
  EXPECT_EQ(gif(gif.rows / 2, gif.cols / 2), 255);
}

TEST_F(SpinOnDisk, SoftEdgesAndTheColourProfileAreKept) {
  shoot(ring_shots(3));
  cv::Mat4b glass(150, 200, cv::Vec4b());
  glass(cv::Rect(60, 40, 80, 60)) = cv::Vec4b(40, 120, 200, 100);
  std::string profile(132, '\0');
  profile.replace(16, 4, "RGB ").replace(36, 4, "acsp")[3] = '\x84';
  for (const ViewResult& view : result.views) {
    scratch.write("images/" + view.image, encode_png(glass, profile));
  }
  exported();
  const LoadedImage frame = load_image(out / "frame_002.png");
  const cv::Point middle(frame.original / 2);
  EXPECT_EQ(frame.colour_profile, profile);
  EXPECT_EQ(frame.alpha.at<std::uint8_t>(middle), 100);
  EXPECT_LT(cv::norm(cv::Vec3d(frame.pixels.at<cv::Vec3b>(middle)), cv::Vec3d(40, 120, 200) * 100 / 255), 2);
}

TEST_F(SpinOnDisk, FramesAsShotAreWholeAndUpright) {
  std::vector<Shot> shots = ring_shots(4);
  const cv::Mat upright = Renderer(kPlantedScene).render(shots[0]);
  shots[0].roll = 180;
  shoot(shots);
  EXPECT_LT(mean_difference(exported(FrameOptions{.as_shot = true}).front(), upright), 4);
  const std::string gif = spin_animation(result, choose_spin(result), {.frames = {.as_shot = true}});
  EXPECT_LT(mean_difference(load_image(scratch.write("spin.gif", gif)).pixels, upright), 4);
}

TEST_F(SpinOnDisk, AnAnimationTurnsEvenly) {
  shoot(shots_at({0, 2, 30, 90, 180}));
  const AnimationOptions options{AnimationFormat::kWebp, {32, true}, 3.6};
  EXPECT_THAT(milliseconds_of(options), ElementsAre(300, 600, 900, 1800));
  result.closed = false;
  EXPECT_THAT(milliseconds_of(options), ElementsAre(480, 960, 1440, 1440, 960, 480));
}

}  // namespace
}  // namespace vantage
