#include "vantage/images/white.h"

#include <gtest/gtest.h>

#include "sample_picture.h"
#include "vantage/images/load.h"

namespace vantage {
namespace {

TEST(White, TheBrightestFileOfAnyFormatSetsTheScaleOfAll) {
  const auto sample = [](const std::string& name) { return ImageFile{name, kSamples / "exact" / name}; };
  for (const char* brightest : {"14-in-16.png", "14-in-16.tif", "14-of-65535.ppm"}) {
    const std::vector files{sample("12-in-16.png"), sample(brightest), sample("a.png"), sample("absent.png")};
    const std::vector<ImageFile> scaled = with_white(files, measure_white(files));
    EXPECT_EQ(scaled[0].white.sixteen_bits, 16383) << brightest;
    EXPECT_LT(mean_difference(load_image(scaled[0]).pixels, raw_picture() / 4), 0.5);
    EXPECT_EQ(mean_difference(load_image(scaled[1]).pixels, raw_picture()), 0);
    EXPECT_EQ(mean_difference(load_image(scaled[2]).pixels, raw_picture()), 0);
  }
}

TEST(White, PicturesInMemoryKeepTheirRatioAndTheirAlpha) {
  for (const auto& [type, limit, opaque] : {std::tuple(CV_16UC4, 16383.0, 65535.0), {CV_32FC4, 1.0, 1.0}}) {
    std::vector<ImageFile> files;
    for (const double value : {0.96 * limit, 1.04 * limit}) {
      files.push_back({.name = "a.png", .pixels = cv::Mat(16, 16, type, {value, value, value, opaque})});
    }
    files = with_white(files, measure_white(files));
    EXPECT_EQ(load_image(files[0]).pixels.at<cv::Vec3b>(0, 0), cv::Vec3b::all(61));
    EXPECT_EQ(load_image(files[1]).pixels.at<cv::Vec3b>(0, 0), cv::Vec3b::all(66));
    EXPECT_TRUE(load_image(files[0]).alpha.empty());
  }
}

}  // namespace
}  // namespace vantage
