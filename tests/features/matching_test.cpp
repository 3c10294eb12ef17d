#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "vantage/core/angles.h"
#include "vantage/core/random.h"
#include "vantage/features/epipolar.h"
#include "vantage/features/shortlist.h"
#include "vantage/features/tracks.h"

namespace vantage {
namespace {

struct SurfacePoint {
  double longitude = 0;
  double radius = 0;
  double height = 0;
  Descriptor descriptor{};
};

Descriptor random_descriptor(Random& random) {
  std::array<std::uint8_t, kDescriptorLength> histogram{};
  for (std::uint8_t& count : histogram) {
    count = static_cast<std::uint8_t>(255 * std::pow(random.uniform(), 4));
  }
  return root_sift(histogram);
}

std::vector<SurfacePoint> planted_surface(int count) {
  Random random(5);
  std::vector<SurfacePoint> surface(count);
  for (SurfacePoint& point : surface) {
    point = {random.uniform(0, kTurn), random.uniform(0.1, 0.4), random.uniform(-0.4, 0.4), random_descriptor(random)};
  }
  return surface;
}

/// The near side under orthographic projection. `shown` gets the point behind each keypoint.
ImageFeatures planted_view(const std::vector<SurfacePoint>& surface, double degrees, std::vector<int>& shown,
                           const Alignment& frame = {}) {
  ImageFeatures image;
  for (int i = 0; i < std::ssize(surface); ++i) {
    const double angle = surface[i].longitude - to_radians(degrees);
    if (std::cos(angle) > 0.3) {
      const Point at(static_cast<float>(surface[i].radius * std::sin(angle)), static_cast<float>(surface[i].height));
      image.keypoints.push_back({frame(at), frame.spin / std::abs(frame.spin), std::log(0.03F * std::abs(frame.spin))});
      image.descriptors.push_back(surface[i].descriptor);
      shown.push_back(i);
    }
  }
  return image;
}

TEST(Descriptors, ProductsEqualThePlainSumsAtEverySize) {
  Random random(1);
  for (const auto& [rows, columns] : {std::pair(1, 1), std::pair(8, 16), std::pair(17, 33)}) {
    std::vector<Descriptor> plain;
    Descriptors left;
    Descriptors right;
    for (int i = 0; i < rows + columns; ++i) {
      plain.push_back(random_descriptor(random));
      (i < rows ? left : right).push_back(plain.back());
    }
    const DotProducts products(left, right);
    for (const Instructions most : {Instructions::kPlain, Instructions::kAvx2}) {
      std::vector<std::int16_t> block(static_cast<size_t>(Descriptors::kBlock) * right.padded_size());
      left.multiply_block(0, right, block.data(), most);
      EXPECT_TRUE(std::equal(block.begin(), block.end(), products.row(0)));
    }
    for (int row = 0; row < rows; ++row) {
      EXPECT_EQ(left[row], plain[row]);
      for (int column = 0; column < columns; ++column) {
        EXPECT_EQ(products.row(row)[column],
                  std::inner_product(plain[row].begin(), plain[row].end(), plain[rows + column].begin(), 0));
      }
    }
  }
}

TEST(Descriptors, NoHistogramOverflowsSixteenBits) {
  for (int filled = 1; filled <= kDescriptorLength; ++filled) {
    std::array<std::uint8_t, kDescriptorLength> histogram{};
    std::fill_n(histogram.begin(), filled, 200);
    Descriptors one;
    one.push_back(root_sift(histogram));
    EXPECT_EQ(DotProducts(one, one).row(0)[0], one.squared_norm(0)) << filled;
  }
}

TEST(Matching, FindsTheSharedPointsAndTheAxisUnderRollAndZoom) {
  const auto surface = planted_surface(300);
  const Alignment frame{std::polar(0.8F, 2.0F), {0.1F, -0.05F}};
  std::vector<int> shown_a;
  std::vector<int> shown_b;
  const ImageFeatures a = planted_view(surface, 0, shown_a);
  const ImageFeatures b = planted_view(surface, 12, shown_b, frame);
  std::vector<int> shared;
  std::ranges::set_intersection(shown_a, shown_b, std::back_inserter(shared));

  const std::vector<Match> matches = match_views(a, b, {});
  EXPECT_EQ(matches.size(), shared.size());
  for (const Match& match : matches) {
    EXPECT_EQ(shown_a[match.a], shown_b[match.b]);
  }
  EXPECT_LT(std::abs(fit_alignment(a, b, matches).spin - frame.spin), 0.03);
  const Epipolar epipolar = fit_epipolar(a, b, matches);
  EXPECT_NEAR(epipolar.axis_a.real(), 0, 1e-3);
  EXPECT_NEAR(std::arg(epipolar.axis_b / epipolar.axis_a), 2, 1e-3);
}

TEST(Matching, TracksFollowOnePointEachAndShortlistsNameTheNeighbours) {
  constexpr int kViews = 24;
  const auto surface = planted_surface(300);
  std::vector<std::vector<int>> shown(kViews);
  std::vector<ImageFeatures> images(kViews);
  std::vector<int> order(kViews);
  for (int view = 0; view < kViews; ++view) {
    images[view] = planted_view(surface, 15.0 * view, shown[view]);
    order[view] = view;
  }
  PairGraph graph(images, {.fixed = true});
  const std::vector<Track> tracks = build_tracks(graph, pairs_along(order, 2, true));
  EXPECT_EQ(tracks.size(), surface.size());
  for (const Track& track : tracks) {
    std::set<int> points;
    for (const TrackElement& sighting : track) {
      points.insert(shown[sighting.view][sighting.keypoint]);
    }
    EXPECT_EQ(points.size(), 1);
  }
  const auto nearest = Signatures(images).nearest(1);
  for (int view = 0; view < kViews; ++view) {
    EXPECT_TRUE((nearest[view][0] + 1) % kViews == view || (view + 1) % kViews == nearest[view][0]) << view;
  }
}

}  // namespace
}  // namespace vantage
