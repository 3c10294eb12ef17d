#include <gmock/gmock.h>

#include "input_error.h"
#include "sample_picture.h"
#include "vantage/images/listing.h"
#include "vantage/images/load.h"

namespace vantage {
namespace {

TEST(Video, FramesAreAsDisplayedWhateverTheRotationTheDepthAndTheShapeOfThePixels) {
  for (const char* name : {"90.MOV", "180.MOV", "270.MOV", "10-bit.mov", "narrow.mp4"}) {
    const std::vector<ImageFile> frames = list_images(kSamples / (std::string("videos/still-") + name));
    ASSERT_EQ(frames.size(), 1) << name;
    EXPECT_LT(mean_difference(load_image(frames.front()).pixels, raw_picture()), 3.5) << name;
  }
}

TEST(Video, RepeatedFramesAreDropped) {
  const std::vector<ImageFile> frames = list_images(kSamples / "videos/doubled.mkv");
  ASSERT_EQ(frames.size(), 10);
  for (int i = 0; i < 10; ++i) {
    EXPECT_EQ(frames[i].frame.value().number / 2, i);
    EXPECT_DOUBLE_EQ(frames[i].frame.value().seconds, frames[i].frame.value().number / 10.0);
  }
}

TEST(Video, SharpFramesAreChosenByHowFarTheViewHasMoved) {
  const std::vector<ImageFile> frames = list_images(kSamples / "videos/uneven.mp4", {.video_frames = 24});
  EXPECT_THAT(frames.size(), testing::AllOf(testing::Ge(12), testing::Le(24)));
  int paused = 0;
  int slow = 0;
  int fast = 0;
  for (const ImageFile& file : frames) {
    const int number = file.frame.value().number;
    EXPECT_EQ(number % 3, 0);
    ++(number < 50 ? paused : (number < 170 ? slow : fast));
  }
  EXPECT_LE(paused, 1);
  EXPECT_NEAR(slow, fast, 3);
}

TEST(Video, AFrameIsFoundAgainByItsNameAtFullSize) {
  const ImageFile listed = list_images(kSamples / "videos/wide.mp4").front();
  EXPECT_EQ(load_image(listed, 300).original, cv::Size(1536, 1024));
  ImageFile saved{.name = listed.name, .frame = VideoFrame()};
  ImageFile beyond{.name = "wide.mp4.000009.jpg", .frame = VideoFrame()};
  locate_images(kSamples / "videos", {&saved, &beyond});
  EXPECT_EQ(load_image(saved).pixels.size(), cv::Size(1536, 1024));
  EXPECT_TRUE(image_bytes(saved) == image_bytes(listed));
  EXPECT_THAT(load_image(beyond).cause, testing::HasSubstr("no longer has this frame"));
}

TEST(Video, DamageIsNamedAndAPlaylistIsNotFollowed) {
  const Scratch scratch;
  const std::string whole = contents(kSamples / "videos/uneven.mp4");
  const std::vector<ImageFile> cut = list_images(scratch.write("cut.mp4", whole.substr(0, whole.size() / 2)));
  EXPECT_THAT(load_image(cut.front()).cause, testing::HasSubstr("cut short"));
  EXPECT_TRUE(load_image(cut.back()).ok());
  scratch.write("whole.mp4", whole);
  for (const char* text : {"", "text", "ffconcat version 1.0\nfile whole.mp4\n"}) {
    EXPECT_THAT([&] { list_images(scratch.write("bad.mp4", text)); }, refuses("bad.mp4", "not a video"));
  }
}

TEST(Video, AFileWithoutAnIndexIsNamedIfItIsCutShort) {
  const Scratch scratch;
  for (const std::string name : {"a.mkv", "a.webm", "live.webm", "a.mts", "a.ts", "a.mpg", "a.avi"}) {
    const std::string whole = contents(kSamples / "containers" / name);
    EXPECT_THAT(list_images(scratch.write(name, whole)), testing::Each(testing::Field(&ImageFile::fault, ""))) << name;
    for (const int percent : {61, 73, 80}) {
      const auto cut = list_images(scratch.write(name, whole.substr(0, whole.size() * percent / 100)));
      EXPECT_THAT(load_image(cut.front()).cause, testing::HasSubstr("cut short")) << name << " " << percent;
      EXPECT_TRUE(load_image(cut.back()).ok()) << name;
    }
  }
}

TEST(Video, AnMtsFileThatIsCutBetweenTwoPacketsOfAFrameIsNamed) {
  constexpr std::size_t kPacket = 192;
  const Scratch scratch;
  const std::string whole = contents(kSamples / "containers/a.mts");
  int cuts = 0;
  for (std::size_t end = whole.size() / kPacket / 2 * kPacket; end < whole.size() && cuts < 12; end += kPacket) {
    // The next packet is full, and goes on with a frame of the video's stream.
    if (whole.compare(end + 5, 2, "\x10\x11") == 0 && (whole[end + 7] & 0x20) == 0) {
      ++cuts;
      const auto cut = list_images(scratch.write("a.mts", whole.substr(0, end)));
      EXPECT_THAT(load_image(cut.front()).cause, testing::HasSubstr("cut short")) << end;
    }
  }
  EXPECT_EQ(cuts, 12);
}

TEST(Video, AnInterlacedFrameShowsOneMoment) {
  for (const char* name : {"a.mpg", "a.ts", "a.MTS"}) {
    const std::vector<ImageFile> frames = list_images(kSamples / "interlaced" / name);
    EXPECT_LT(mean_difference(load_image(frames.front()).pixels, raw_picture()), 5) << name;
  }
}

TEST(Video, AlphaIsAMaskAndReachesTheSavedFrame) {
  const Scratch scratch;
  const cv::Rect opaque(0, 0, 48, 64);
  for (const std::string name : {"prores.mov", "animation.mov", "vp9.webm", "vp8.webm"}) {
    const ImageFile listed = list_images(kSamples / "cut-outs" / name).front();
    ASSERT_EQ(listed.name, name + ".000000.png");
    ImageFile saved{.name = listed.name, .frame = VideoFrame()};
    locate_images(kSamples / "cut-outs", {&saved});
    for (const LoadedImage& image : {load_image(listed), load_image(scratch.write("a.png", image_bytes(saved)))}) {
      ASSERT_FALSE(image.mask.empty()) << name;
      EXPECT_EQ(cv::countNonZero(image.mask), opaque.area()) << name;
      EXPECT_LT(mean_difference(image.pixels(opaque), raw_picture()(opaque)), 4) << name;
    }
  }
}

TEST(ColourCoding, VideosAndTaggedPicturesComeOutInSrgb) {
  for (const char* name : {"hlg.mov", "pq.mov", "p3.mov", "untagged-hd.mp4", "hlg.avif", "pq.avif", "p3.avif"}) {
    cv::Mat pixels;
    cv::resize(load_image(list_images(kSamples / "coded" / name).front()).pixels, pixels, {96, 64}, 0, 0,
               cv::INTER_AREA);
    EXPECT_LT(mean_difference(pixels, 0.75 * raw_picture()), 3) << name;
  }
}

TEST(ColourCoding, HighlightsAreRolledOffNotClipped) {
  const cv::Mat pixels = load_image(list_images(kSamples / "highlights.mov").front()).pixels;
  EXPECT_NEAR(pixels.at<cv::Vec3b>(32, 16)[1], 231, 2);
  EXPECT_NEAR(pixels.at<cv::Vec3b>(32, 48)[1], 245, 2);
  EXPECT_NEAR(pixels.at<cv::Vec3b>(32, 80)[1], 251, 2);
}

TEST(Video, InAFolderItIsUsedUnlessThereArePhotographs) {
  const Scratch scratch;
  scratch.write("sub/clip.mkv", contents(kSamples / "videos/doubled.mkv"));
  scratch.write("sub/clip.jpg");
  EXPECT_EQ(list_images(scratch.path()).size(), 11);
  for (const std::string live : {"IMG_1", "IMG_2"}) {
    scratch.write(live + ".HEIC");
    scratch.write(live + ".MOV");
  }
  EXPECT_EQ(list_images(scratch.path()).size(), 13);
  for (int i = 0; i < 9; ++i) {
    scratch.write(std::to_string(i) + ".jpg");
  }
  EXPECT_EQ(list_images(scratch.path()).size(), 12);
}

}  // namespace
}  // namespace vantage
