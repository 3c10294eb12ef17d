#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "vantage/detection/extract.h"
#include "vantage/detection/framing.h"
#include "vantage/detection/keypoints.h"
#include "vantage/features/flow.h"

namespace vantage {
namespace {

cv::Mat mottled(int seed, cv::Size size, int grain = 6) {
  cv::Mat picture(size / grain, CV_8U);
  cv::RNG(seed).fill(picture, cv::RNG::UNIFORM, 0, 256);
  cv::resize(picture, picture, size, 0, 0, cv::INTER_CUBIC);
  return picture;
}

TEST(Keypoints, ABlobIsFoundWhereItWasDrawn) {
  cv::Mat picture = cv::Mat::zeros(100, 160, CV_8U);
  cv::circle(picture, {110, 30}, 5, 255, cv::FILLED);
  cv::GaussianBlur(picture, picture, {}, 1.5);
  const Point found = detect_keypoints(picture, {}, {}).keypoints.at(0).at * 160.0F + Point(79.5F, 49.5F);
  EXPECT_LT(std::abs(found - Point(110, 30)), 0.15);
}

TEST(Keypoints, TheCapAppliesAfterTheMask) {
  const cv::Mat picture = mottled(1, {160, 120});
  cv::Mat mask = cv::Mat::zeros(picture.size(), CV_8U);
  mask.colRange(0, 60) = 255;
  const ImageFeatures image = detect_keypoints(picture, mask, {.max_keypoints = 40});
  EXPECT_EQ(image.size(), 40);
  for (const Keypoint& keypoint : image.keypoints) {
    EXPECT_LT(keypoint.at.real() * 160 + 79.5, 60.5);
  }
}

TEST(Keypoints, UprightOnesAllPointOneWayAndABlankPictureHasNone) {
  const ImageFeatures image = detect_keypoints(mottled(2, {120, 120}), {}, {.upright = true});
  EXPECT_GT(image.size(), 50);
  for (const Keypoint& keypoint : image.keypoints) {
    EXPECT_EQ(keypoint.direction, Point(1));
  }
  EXPECT_EQ(detect_keypoints(cv::Mat(60, 60, CV_8U, 90), {}, {.upright = true}).size(), 0);
}

TEST(Framing, CropsToWhatMovesBeforeAStillBackground) {
  const cv::Rect object(120, 60, 80, 90);
  std::vector<LoadedImage> images(9);
  for (int i = 0; LoadedImage & image : images) {
    const cv::Mat grey = mottled(3, {320, 240}, 12);
    mottled(10 + i++, object.size(), 10).copyTo(grey(object));
    cv::cvtColor(grey, image.pixels, cv::COLOR_GRAY2BGR);
    image.original = grey.size();
  }
  const Framing framing = find_framing(images, true);
  const cv::Rect crop(cv::Point2d(framing.region.x * 320, framing.region.y * 240),
                      cv::Size2d(framing.region.width * 320, framing.region.height * 240));
  EXPECT_EQ(crop & object, object);
  EXPECT_LT(crop.area(), 2 * object.area());
  EXPECT_FALSE(framing.background.empty());
}

/// A blob that moves about in one corner of a black picture.
const std::vector<cv::Point> kBlobs{{400, 100}, {450, 130}, {500, 90}, {420, 180}, {520, 170}, {470, 210}};

/// Each is named for its index. Fainter blobs round it make up enough keypoints.
std::vector<ImageFile> blob_pictures() {
  std::vector<ImageFile> files;
  for (const cv::Point& blob : kBlobs) {
    cv::Mat picture = cv::Mat::zeros(480, 640, CV_8U);
    cv::circle(picture, blob, 7, 255, cv::FILLED);
    for (const cv::Point& offset : {cv::Point(36, 0), cv::Point(-36, 0), cv::Point(0, 36), cv::Point(0, -36)}) {
      cv::circle(picture, blob + offset, 5, 120, cv::FILLED);
    }
    cv::GaussianBlur(picture, picture, {}, 2);
    files.push_back({.name = std::to_string(files.size()), .pixels = picture});
  }
  return files;
}

TEST(ImageSet, KeypointsKeepOneFrameWhateverTheCropAndTheResolution) {
  ImageSet set = load_images(blob_pictures(), FeatureOptions());
  ASSERT_LT(set.framing.region.area(), 0.5);
  for (const std::optional<Resolution>& resolution :
       {std::optional<Resolution>(), std::optional(Resolution{300, 500, 0.01})}) {
    extract_keypoints(set, set.usable(), {}, resolution);
    ASSERT_EQ(set.usable().size(), kBlobs.size());
    for (const int id : set.usable()) {
      const Image& image = set.images[id];
      const Point strongest = set.features[id].keypoints.at(0).at;
      const cv::Point2f middle = cv::Point2f(kBlobs[std::stoi(image.source.name)]) + cv::Point2f(0.5F, 0.5F);
      EXPECT_LT(cv::norm(image.in_original(strongest) - middle), 0.5) << resolution.has_value();
      EXPECT_GT(set.features[id].colour_at(strongest).minCoeff(), 230);
    }
  }
}

TEST(ImageSet, IdsGoByContentAndBadPicturesKeepTheirs) {
  std::vector<ImageFile> files = blob_pictures();
  files.push_back({.name = "blank", .pixels = cv::Mat::zeros(480, 640, CV_8U)});
  files.push_back({.name = "broken", .fault = "it is empty"});
  ImageSet set = load_images(files, FeatureOptions());
  std::ranges::reverse(files);
  for (ImageFile& file : files) {
    file.name = std::to_string(&file - files.data());
  }
  const ImageSet renamed = load_images(files, FeatureOptions());
  extract_keypoints(set, set.usable(), {}, std::nullopt);
  ASSERT_EQ(set.images.size(), files.size());
  for (size_t id = 0; id < files.size(); ++id) {
    const Image& image = set.images[id];
    EXPECT_EQ(image.source.pixels.data, renamed.images[id].source.pixels.data);
    EXPECT_EQ(image.status, image.source.name == "blank"    ? "no_features"
                            : image.source.name == "broken" ? "unreadable"
                                                            : "");
  }
}

TEST(Flow, FindsAPlantedShiftAlongEitherAxisAndNothingInAnotherPicture) {
  const cv::Mat wide = mottled(4, {80, 80}, 2);
  const auto crop = [](const cv::Mat& picture, int x, int y) {
    ImageFeatures image;
    image.detail = fine_detail(picture(cv::Rect(x, y, kDetailSide, kDetailSide)));
    return image;
  };
  const Flow sideways = measure_flow(crop(wide, 0, 0), crop(wide, 5, 1), 1);
  EXPECT_NEAR(sideways.leftward * kDetailSide, 5, 0.3);
  EXPECT_NEAR(measure_flow(crop(wide, 0, 7), crop(wide, 0, 0), Point(0, 1)).leftward * kDetailSide, -7, 0.4);
  EXPECT_LT(measure_flow(crop(wide, 0, 0), crop(mottled(5, {80, 80}, 2), 0, 0), 1).agreement, sideways.agreement / 4);
}

}  // namespace
}  // namespace vantage
