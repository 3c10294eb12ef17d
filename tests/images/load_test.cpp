#include "vantage/images/load.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <opencv2/imgproc.hpp>

#include "sample_picture.h"
#include "scratch.h"
#include "vantage/core/random.h"
#include "vantage/images/encode.h"
#include "vantage/images/listing.h"

namespace vantage {
namespace {

using testing::HasSubstr;

std::vector<fs::path> samples(std::initializer_list<const char*> folders) {
  std::vector<fs::path> paths;
  for (const char* folder : folders) {
    paths.insert(paths.end(), fs::directory_iterator(kSamples / folder), {});
  }
  return paths;
}

void expect_left_half_only(const cv::Mat& mask) {
  ASSERT_EQ(mask.size(), cv::Size(48, 32));
  EXPECT_EQ(cv::countNonZero(mask.colRange(0, 24) != 255), 0);
  EXPECT_EQ(cv::countNonZero(mask.colRange(24, 48)), 0);
}

TEST(Load, LosslessFilesGiveTheDisplayedPixels) {
  for (const fs::path& path : samples({"exact"})) {
    const LoadedImage image = load_image(path);
    EXPECT_EQ(mean_difference(image.pixels, raw_picture()), 0) << path << image.cause;
    EXPECT_EQ(image.original, cv::Size(96, 64)) << path;
    EXPECT_TRUE(image.mask.empty()) << path;
  }
}

TEST(Load, LossyFilesAreClose) {
  for (const fs::path& path : samples({"lossy", "quirks"})) {
    const LoadedImage image = load_image(path);
    EXPECT_LT(mean_difference(image.pixels, raw_picture()), 6) << path << image.cause;
  }
}

TEST(Load, GreyBecomesThreeChannels) {
  cv::Mat grey;
  cv::cvtColor(raw_picture(), grey, cv::COLOR_BGR2GRAY);
  cv::cvtColor(grey, grey, cv::COLOR_GRAY2BGR);
  for (const fs::path& path : samples({"grey"})) {
    EXPECT_LT(mean_difference(load_image(path).pixels, grey), 2) << path;
  }
}

TEST(Load, AlphaIsAppliedOnce) {
  for (const fs::path& path : samples({"half-clear"})) {
    const LoadedImage image = load_image(path);
    EXPECT_EQ(cv::mean(image.pixels), cv::Scalar(100, 100, 100)) << path;
    EXPECT_EQ(cv::mean(image.alpha)[0], 128) << path;
  }
}

TEST(Load, GivesTheFocalLengthAndTheColourProfile) {
  const Scratch scratch;
  const std::string profile = contents(kSamples / "profile.icc");
  for (const fs::path& path : samples({"tagged"})) {
    const LoadedImage image = load_image(path, 24);
    EXPECT_EQ(image.focal_35mm, 26) << path;
    EXPECT_TRUE(image.colour_profile == profile) << path;
  }
  EXPECT_EQ(load_image(kSamples / "lossy/exif6.jpg").focal_35mm, std::nullopt);
  for (const std::string& bytes : {encode_png(raw_picture(), profile), encode_jpeg(raw_picture(), 90, profile)}) {
    EXPECT_TRUE(load_image(scratch.write("written", bytes)).colour_profile == profile);
  }
}

TEST(Load, ALargeFileIsAveragedDownAsItIsRead) {
  const LoadedImage image = load_image(kSamples / "large.tif", 244);
  ASSERT_EQ(image.pixels.size(), cv::Size(244, 200));
  EXPECT_EQ(image.original, cv::Size(3904, 3200));
  for (int y = 0; y < 200; ++y) {
    EXPECT_EQ(cv::mean(image.pixels.row(y)), cv::Scalar(y, y, y));
  }
}

TEST(Load, PixelsInMemoryAreTreatedLikeAFileAndLeftAlone) {
  ImageFile file{.name = "a.png", .pixels = raw_picture(), .mask_pixels = cv::Mat::zeros(64, 96, CV_8U)};
  file.mask_pixels.colRange(0, 48) = 1;
  const LoadedImage image = load_image(file, 48);
  EXPECT_EQ(mean_difference(image.pixels, load_image(kSamples / "exact/a.png", 48).pixels), 0);
  expect_left_half_only(image.mask);
  load_image(file).pixels = cv::Scalar();
  const Scratch scratch;
  EXPECT_EQ(mean_difference(load_image(scratch.write(file.name, image_bytes(file))).pixels, raw_picture()), 0);
  EXPECT_EQ(load_image(ImageFile{.name = "b", .pixels = cv::Mat(4, 4, CV_64FC3)}).status, "unsupported");
}

TEST(Load, ReadsOtherProgramsUnusualFiles) {
  const char* data = std::getenv("VANTAGE_DATA");
  if (data == nullptr) {
    GTEST_SKIP() << "VANTAGE_DATA is not set";
  }
  // One picture in three kinds of BMP, and one in two kinds of TIFF.
  const auto pixels = [&](const char* name) { return load_image(fs::path(data) / "formats" / name).pixels; };
  ASSERT_EQ(pixels("rgb24pal.bmp").size(), cv::Size(127, 64));
  EXPECT_LT(mean_difference(pixels("rgb16-565pal.bmp"), pixels("rgb24pal.bmp")), 4);
  EXPECT_LT(mean_difference(pixels("pal8rle.bmp"), pixels("rgb24pal.bmp")), 16) << "it is dithered";
  ASSERT_EQ(pixels("f32.tif").size(), cv::Size(360, 240));
  EXPECT_LT(mean_difference(pixels("f32.tif"), pixels("cmyk16.tif")), 2);
  EXPECT_EQ(pixels("iss634.gif").size(), cv::Size(245, 245));
}

TEST(Load, ALargeHeicFileIsDecodedOnceForAllSmallSizes) {
  const Scratch scratch;
  const ImageFile file = list_images(scratch.write("a.heic", contents(kSamples / "wide.heic"))).front();
  EXPECT_EQ(load_image(file).pixels.size(), cv::Size(1536, 1024));
  const cv::Mat first = load_image(file, 80).pixels;
  cv::Mat expected;
  cv::resize(raw_picture(), expected, first.size(), 0, 0, cv::INTER_AREA);
  EXPECT_LT(mean_difference(first, expected), 4);
  fs::remove(file.path);
  EXPECT_EQ(mean_difference(load_image(file, 80).pixels, first), 0);
  EXPECT_EQ(load_image(file, 1000).original, cv::Size(1536, 1024));
}

TEST(Load, AHeicCanvasFarPastTheStatedSizeIsNotAllocated) {
  std::string bytes = contents(kSamples / "tagged/a.heic");
  bytes.replace(bytes.find("hvc1"), 4, "iovl");
  // An overlay's version, flags and colour, then its width and height.
  const std::string canvas = std::string(10, '\0') + "\x50\x01\x50\x01";
  bytes.replace(bytes.find("mdat") + 4, canvas.size(), canvas);
  const Scratch scratch;
  EXPECT_THAT(load_image(scratch.write("a.heic", bytes)).cause, HasSubstr("maximum image size"));
}

TEST(Load, APipeIsNeverOpened) {
  const Scratch scratch;
  const ImageFile pipe{.name = "x.jpg", .path = scratch.path() / "x.jpg"};
  ASSERT_EQ(mkfifo(pipe.path.c_str(), 0600), 0);
  content_key(pipe);
  EXPECT_THAT(load_image(pipe).cause, HasSubstr("pipe"));
}

TEST(Load, ReducesToJustAboveTheWantedSide) {
  for (const char* name : {"lossy/exif6.jpg", "exact/exif6.png"}) {
    for (const auto& [wanted, width] : {std::pair(500, 96), {49, 96}, {48, 48}, {20, 24}, {5, 6}}) {
      const LoadedImage image = load_image(kSamples / name, wanted);
      cv::Mat expected;
      cv::resize(raw_picture(), expected, {width, width * 2 / 3}, 0, 0, cv::INTER_AREA);
      EXPECT_LT(mean_difference(image.pixels, expected), 6) << name << wanted;
      EXPECT_EQ(image.original, cv::Size(96, 64));
    }
  }
}

TEST(Load, AlphaIsAMaskAndHidesTheColourUnderIt) {
  for (const fs::path& path : samples({"alpha"})) {
    SCOPED_TRACE(path);
    const LoadedImage image = load_image(path, 48);
    expect_left_half_only(image.mask);
    EXPECT_EQ(cv::norm(image.pixels.colRange(24, 48)), 0);
    EXPECT_GT(cv::norm(image.pixels.colRange(0, 24)), 0);
  }
}

TEST(Load, AMaskFileFollowsTheImagesOrientation) {
  for (const fs::path& mask : samples({"masks"})) {
    SCOPED_TRACE(mask);
    expect_left_half_only(load_image(kSamples / "lossy/exif6.jpg", 48, mask).mask);
  }
  EXPECT_THAT(load_image(kSamples / "lossy/a.jpg", 48, kSamples / "masks/stored-ones.png").cause,
              HasSubstr("its mask stored-ones.png: it is 64 x 96 pixels and the image is 96 x 64"));
}

TEST(Load, ATruncatedFileNeverPasses) {
  EXPECT_EQ(load_image(kSamples / "zero-filled.jpg").status, "unreadable");
  const Scratch scratch;
  for (const fs::path& path : samples({"exact", "lossy", "grey"})) {
    const std::string bytes = contents(path);
    for (const std::size_t percent : {0, 1, 30, 60, 90}) {
      const fs::path cut = scratch.write(path.filename(), bytes.substr(0, bytes.size() * percent / 100));
      EXPECT_EQ(load_image(cut, 24).status, "unreadable") << path << percent;
    }
  }
}

TEST(Load, DamagedBytesGiveAPictureOrACause) {
  const Scratch scratch;
  Random random(1);
  for (const fs::path& path : samples({"lossy", "alpha", "grey"})) {
    for (int trial = 0; trial < 10; ++trial) {
      std::string bytes = contents(path);
      bytes[random.below(static_cast<int>(bytes.size()))] ^= 0x10;
      const LoadedImage image = load_image(scratch.write(path.filename(), bytes), 24);
      EXPECT_NE(image.ok(), !image.cause.empty()) << path;
    }
  }
}

TEST(Load, NamesTheCauseAndTheRemedy) {
  const Scratch scratch;
  const LoadedImage renamed = load_image(scratch.write("phone.jpg", std::string("\0\0\0\x18", 4) + "ftypheic"));
  EXPECT_THAT(renamed.cause, HasSubstr("HEIF"));
  EXPECT_THAT(load_image(scratch.write("a.NEF", contents(kSamples / "exact/a.tif"))).cause, HasSubstr("camera raw"));
  EXPECT_THAT(load_image(scratch.write("a.exr", "v/1")).cause, HasSubstr(".exr files are not read"));
  EXPECT_THAT(load_image(scratch.write("a.png", "<html>")).cause, HasSubstr("not that of an image"));
  EXPECT_THAT(load_image(scratch.path() / "gone.png").cause, HasSubstr("No such file"));
  EXPECT_EQ(load_image(kSamples / "huge.png").status, "too_large");
  EXPECT_EQ(load_image(scratch.write("a.ppm", "P6 60000 60000 255\n")).status, "too_large");
}

TEST(Encode, FilesReadBack) {
  const Scratch scratch;
  const cv::Mat part = raw_picture()(cv::Rect(3, 5, 51, 40));
  EXPECT_EQ(mean_difference(load_image(scratch.write("a.png", encode_png(part))).pixels, part), 0);
  EXPECT_LT(mean_difference(load_image(scratch.write("a.jpg", encode_jpeg(part))).pixels, part), 4);
}

}  // namespace
}  // namespace vantage
