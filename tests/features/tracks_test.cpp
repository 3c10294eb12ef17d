#include "vantage/features/tracks.h"

#include <gtest/gtest.h>

#include <map>

#include "planted_object.h"
#include "vantage/core/sequences.h"
#include "vantage/features/vocabulary.h"

namespace vantage {
namespace {

/// A turntable's views in order, 15 degrees apart.
class PlantedRing : public testing::Test {
 protected:
  static constexpr int kViews = 24;

  PlantedRing() {
    for (const int view : views) {
      planted::Photograph taken = object.photograph(planted::shot_from(15 * view));
      images.push_back(std::move(taken.image));
      spots.push_back(std::move(taken.spots));
    }
  }

  [[nodiscard]] std::vector<Track> tracks() const {
    ViewGraph graph = ViewGraph(images, views).constrained(views, {.fixed = true});
    const std::vector<ViewPair> pairs = pairs_along(views, 2, true);
    graph.add(pairs);
    return build_tracks(graph, pairs);
  }

  planted::Object object{300};
  std::vector<int> views = all_indices(kViews);
  std::vector<ImageFeatures> images;
  std::vector<std::vector<int>> spots;
};

TEST(Pairs, RunAlongASequenceAndRoundItsEnd) {
  const std::vector<int> sequence{5, 2, 9, 0};
  EXPECT_EQ(pairs_along(sequence, 1, false), (std::vector<ViewPair>{{0, 9}, {2, 5}, {2, 9}}));
  EXPECT_EQ(pairs_along(sequence, 1, true), (std::vector<ViewPair>{{0, 5}, {0, 9}, {2, 5}, {2, 9}}));
  EXPECT_EQ(pairs_along(sequence, 9, true).size(), 6);
}

TEST_F(PlantedRing, SignaturesNameTheNeighboursAndSpreadAllRound) {
  const Signatures signatures(images, views);
  for (const int view : views) {
    const int nearest = signatures.nearest(view, views, 1).at(0);
    EXPECT_TRUE((nearest + 1) % kViews == view || (view + 1) % kViews == nearest) << view;
  }
  EXPECT_EQ(signatures.nearest(object.photograph(planted::shot_from(92)).image, views, 1), std::vector{6});
  const std::vector<int> spread = signatures.spread(views, 4);
  ASSERT_EQ(spread.size(), 4);
  for (int i = 0; i < 4; ++i) {
    EXPECT_NEAR((spread[(i + 1) % 4] - spread[i] + kViews) % kViews, 6, 2);
  }
}

TEST_F(PlantedRing, TheGraphMatchesAPairOnceAndServesItBothWays) {
  ViewGraph graph(images, views);
  EXPECT_EQ(graph.add({{3, 4}, {3, 4}, {3, 6}, {3, 15}}), 3);
  EXPECT_EQ(graph.add({{3, 4}}), 0);
  EXPECT_EQ(graph.partners(3), (std::vector{4, 6}));
  ASSERT_GT(graph.match_count(4, 3), 40);
  for (const Match& match : graph.matches(4, 3)) {
    EXPECT_EQ(spots[4][match.a], spots[3][match.b]);
  }

  graph.refuse({3, 4});
  EXPECT_EQ(graph.add({{3, 4}}), 0);
  EXPECT_EQ(graph.partners(3), std::vector{6});
  images[15] = images[2];
  graph.rematch(std::vector{15});
  EXPECT_EQ(graph.partners(3), (std::vector{15, 6}));
  graph.keep({3, 6});
  EXPECT_EQ(graph.partners(3), std::vector{6});
  EXPECT_EQ(graph.similarity(3, 15), 0);
}

TEST_F(PlantedRing, TracksAreTheSpotsWithAllTheirSightings) {
  std::map<int, std::vector<int>> truth;
  for (const int view : views) {
    for (const int spot : spots[view]) {
      truth[spot].push_back(view);
    }
  }
  std::erase_if(truth, [](const auto& entry) { return entry.second.size() < 2; });
  const std::vector<Track> found = tracks();
  EXPECT_EQ(found.size(), truth.size());
  EXPECT_TRUE(std::ranges::is_sorted(found, std::greater(), &Track::size));
  for (const Track& track : found) {
    const int spot = spots[track.front().view][track.front().keypoint];
    EXPECT_EQ(each_of(track, &TrackElement::view), truth[spot]);
    EXPECT_TRUE(std::ranges::all_of(track, [&](TrackElement one) { return spots[one.view][one.keypoint] == spot; }));
  }
}

TEST(Tracks, ACapIsSharedBetweenRichAndPlainViews) {
  std::vector<Track> tracks(500, {{0, 0}, {1, 0}, {2, 0}});
  tracks.resize(520, {{3, 0}, {4, 0}});
  const auto plain = [](const std::vector<Track>& kept) { return std::ranges::count(kept, 2, &Track::size); };
  EXPECT_EQ(thin_tracks(tracks, 5, 8).size(), 16);
  const std::vector<Track> capped = cap_tracks(tracks, 5, 30);
  EXPECT_LE(capped.size(), 30);
  EXPECT_GE(plain(capped), 10);
  EXPECT_EQ(2 * plain(capped), std::ssize(capped));
  EXPECT_EQ(cap_tracks(tracks, 5, 520).size(), 520);
}

TEST_F(PlantedRing, WordsDetectTheirOwnSpotsInANewPicture) {
  const std::vector<Track> found = tracks();
  const Vocabulary vocabulary = words_of_tracks(images, views, found).vocabulary;
  ASSERT_EQ(vocabulary.size(), std::ssize(found));
  const planted::Photograph taken = object.photograph(planted::shot_from(97));
  const KeypointFeatures words = vocabulary.detect(taken.image);
  for (int keypoint = 0; keypoint < taken.image.size(); ++keypoint) {
    ASSERT_GE(words[keypoint], 0);
    const TrackElement first = found[words[keypoint]].front();
    EXPECT_EQ(spots[first.view][first.keypoint], taken.spots[keypoint]);
  }
  const ImageFeatures stranger = planted::Object(300, 9).photograph(planted::shot_from(0)).image;
  EXPECT_EQ(vocabulary.detect(stranger), KeypointFeatures(stranger.size(), -1));
}

}  // namespace
}  // namespace vantage
