#include <gmock/gmock.h>

#include <opencv2/core.hpp>

#include "planted_result.h"
#include "scratch.h"
#include "vantage/core/error.h"
#include "vantage/images/encode.h"
#include "vantage/images/load.h"
#include "vantage/outputs/exports/best_views.h"
#include "vantage/outputs/exports/inspection.h"
#include "vantage/outputs/exports/pairs.h"

namespace vantage {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Pairs, CloseARingButNotAnArc) {
  Result result = planted_result(ring_shots(5), 0);
  EXPECT_EQ(pair_list(result, neighbour_pairs(result, 2)),
            "v0.png v1.png\nv0.png v4.png\nv1.png v2.png\nv2.png v3.png\nv3.png v4.png\n");
  EXPECT_EQ(neighbour_pairs(result, 99).size(), 10);
  result.closed = false;
  EXPECT_THAT(neighbour_pairs(result, 2), ElementsAre(RankPair(0, 1), RankPair(1, 2), RankPair(2, 3), RankPair(3, 4)));
}

TEST(Pairs, ADuplicateSharesItsOriginalsNeighbours) {
  Result result = planted_result(ring_shots(4), 0);
  result.closed = false;
  result.views[2].duplicate_of = 1;
  EXPECT_THAT(neighbour_pairs(result, 2),
              ElementsAre(RankPair(0, 1), RankPair(0, 2), RankPair(1, 2), RankPair(1, 3), RankPair(2, 3)));
}

TEST(Pairs, OnTheSphereHoldEveryCloseCouple) {
  const Result result = planted_result(dome_shots(100), 0);
  const std::vector<RankPair> pairs = neighbour_pairs(result);
  EXPECT_LT(pairs.size(), 900);
  for (int a = 0; a < 100; ++a) {
    for (int b = a + 1; b < 100; ++b) {
      if (cv::norm(cv::Vec3d(result.views[a].viewpoint.data()), cv::Vec3d(result.views[b].viewpoint.data())) < 0.4) {
        EXPECT_THAT(pairs, Contains(RankPair(a, b)));
      }
    }
  }
}

TEST(Pairs, RefuseNamesThatTheListCannotCarry) {
  for (const char* name : {"my photo.jpg", "#1.jpg", "10\u202FAM.png"}) {
    Result result = planted_result(ring_shots(4), 0);
    result.views[2].image = name;
    EXPECT_THAT([&] { pair_list(result, neighbour_pairs(result)); }, ThrowsMessage<InputError>(HasSubstr(name)));
  }
}

TEST(BestViews, CoverNearlyAsMuchAsBruteForce) {
  const Result result = planted_result(uneven_shots(18, 1), 200);
  double most = 0;
  for (int a = 0; a < 18; ++a) {
    for (int b = 0; b < a; ++b) {
      for (int c = 0; c < b; ++c) {
        most = std::max(most, covered_share(result, {a, b, c}));
      }
    }
  }
  // The choice also weighs the spread of the views, so it may give up a few.
  EXPECT_GT(covered_share(result, best_views(result, 3)), 0.95 * most);
}

TEST(BestViews, LeaveNoPlainSideOut) {
  Result result = planted_result(ring_shots(36), 600);
  std::erase_if(result.features, [](const FeatureResult& feature) { return feature.normal[0] > -0.5; });
  const std::vector<int> six = best_views(result, 6);
  EXPECT_LE(six.front() + 36 - six.back(), 8);
}

TEST(BestViews, AreSpreadAndSound) {
  Result result = planted_result(ring_shots(36), 1000);
  const std::vector<int> six = best_views(result, 6);
  for (int i = 0; i < 6; ++i) {
    EXPECT_NEAR((six[(i + 1) % 6] - six[i] + 36) % 36, 6, 2);
  }
  result.views[six[0]].error_score = 2;
  EXPECT_THAT(best_views(result, 35), testing::Not(Contains(six[0])));
  EXPECT_THAT(best_views(result, 36), Contains(six[0]));
  EXPECT_THROW(best_views(result, 37), InputError);
}

/// Six images on disk.
class OnDisk : public testing::Test {
 protected:
  void SetUp() override {
    const std::vector<Shot> shots = ring_shots(6);
    result = planted_result(shots, 300);
    add_previews(result, shots);
    result.image_folder = scratch.path() / "images";
    for (const ViewResult& view : result.views) {
      scratch.write("images/" + view.image, encode_png(view.preview));
    }
  }

  Scratch scratch;
  fs::path out = scratch.path() / "out";
  Result result;
};

TEST_F(OnDisk, MissingChangedAndOutsideImagesAreRefused) {
  OutputFolder folder(out, "test");
  fs::remove(result.image_folder / "v0.png");
  result.views[1].width = 999;
  result.views[2].image = "../images/v2.png";
  EXPECT_THAT([&] { copy_images(folder, result, {0}); }, ThrowsMessage<InputError>(HasSubstr("--images")));
  EXPECT_THAT([&] { write_annotated(folder, result, std::vector{Inconsistency{.view = 1, .at = {}}}); },
              ThrowsMessage<InputError>(HasSubstr("is now 200")));
  EXPECT_THAT([&] { copy_images(folder, result, {2}); }, ThrowsMessage<InputError>(HasSubstr("outside")));
}

TEST_F(OnDisk, InspectionFiltersAndMarks) {
  result.errors = {{3, 7, ErrorKind::kSpurious, {20, 130}, 2},
                   {3, 8, ErrorKind::kMissed, {9, 9}, 1},
                   {4, 7, ErrorKind::kMissed, {9, 9}, 1}};
  EXPECT_EQ(matching_errors(result, {.image = "v3.png"}).size(), 2);
  EXPECT_EQ(matching_errors(result, {.kind = "missed"}).size(), 2);
  EXPECT_THROW(matching_errors(result, {.feature = "f999"}), InputError);
  const std::vector<Inconsistency> errors = matching_errors(result, {.image = "v3.png", .feature = "f7"});
  EXPECT_THAT(error_table(result, errors),
              HasSubstr("   1   2.00  spurious       20     130  f7        v3.png: seen from 180°"));
  OutputFolder folder(out, "test");
  EXPECT_EQ(write_annotated(folder, result, errors), 1);
  folder.commit();
  const cv::Vec3d centre = load_image(out / "v3.png.jpg").pixels.at<cv::Vec3b>(6 * 130, 6 * 20);
  EXPECT_LT(cv::norm(centre, cv::Vec3d(0, 94, 213)), 60);
}

}  // namespace
}  // namespace vantage
