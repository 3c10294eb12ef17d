#include "vantage/viewpoints/order.h"

#include <gtest/gtest.h>

#include "../cameras/planted_cameras.h"
#include "vantage/cameras/frame.h"
#include "vantage/core/sequences.h"
#include "vantage/viewpoints/estimate.h"
#include "vantage/viewpoints/layout.h"

namespace vantage {
namespace {

constexpr int kRingViews = 24;
/// From one view of `planted::shuffled_ring` to the next anticlockwise, the id rises by this much.
constexpr int kNextId = 7;

planted::Object spotted_ball(int seed = 3) {
  planted::Object object(900, seed);
  object.least_facing = 0.8;
  object.noise = 0.2;
  object.fades = true;
  return object;
}

ViewGraph probed_graph(const std::vector<ImageFeatures>& images) {
  ViewGraph graph(images, all_indices(static_cast<int>(images.size())));
  graph.add_likeliest(graph.views(), graph.views(), 3);
  return graph;
}

std::vector<int> id_steps(const ViewTour& tour) {
  return each_of(tour.links, [](const OrderLink& link) { return (link.to - link.from + kRingViews) % kRingViews; });
}

TEST(Order, OfATurntableRunsAnticlockwiseAndFitsTheMatrix) {
  const std::vector<ImageFeatures> images = planted::paintings(spotted_ball(), planted::shuffled_ring(kRingViews, 20));
  ViewGraph graph = probed_graph(images);
  const ViewTour tour = search_order(graph, graph.views(), {});
  EXPECT_TRUE(tour.on_turntable());
  EXPECT_EQ(id_steps(tour), std::vector(kRingViews, kNextId));
  EXPECT_TRUE(tour.set_aside.empty());
  EXPECT_LT(tour.search_errors.back(), 0.05 * tour.search_errors.front());
  for (const OrderLink& link : tour.links) {
    EXPECT_GT(link.motion, 0.2);
    EXPECT_GT(link.rival.margin, 0);
  }
}

TEST(Order, OfAHandHeldCameraIsFoundOneWayOrTheOther) {
  Random hand(1);
  std::vector<planted::Shot> shots;
  for (int view = 0; view < kRingViews; ++view) {
    shots.push_back(planted::shot_from(15 * kNextId * view, 20, hand.uniform(-60, 60)));
    shots.back().translation += 0.3 * planted::any_direction(hand);
  }
  const std::vector<ImageFeatures> images = planted::paintings(spotted_ball(), shots);
  for (const bool detailed : {false, true}) {
    ViewGraph graph = probed_graph(images);
    const ViewTour tour = search_order(graph, graph.views(), {.order = {}, .detailed = detailed});
    EXPECT_FALSE(tour.on_turntable());
    const std::vector<int> steps = id_steps(tour);
    EXPECT_EQ(steps, std::vector(kRingViews, steps[0] == kNextId ? kNextId : kRingViews - kNextId)) << detailed;
  }
}

TEST(Order, SetsAnotherObjectAsideAndAlsoTheSameInOtherColours) {
  for (const int seed : {9, 3}) {
    SCOPED_TRACE(seed);
    std::vector<ImageFeatures> images = planted::paintings(spotted_ball(), planted::shuffled_ring(kRingViews, 20));
    planted::Object other = spotted_ball(seed);
    other.tint = {0.1, 0.2, 1};
    for (int view = 0; view < 12; ++view) {
      images.push_back(other.painted(planted::shot_from(7 + 15 * view, 20), kRingViews + view));
    }
    ViewGraph graph = probed_graph(images);
    const ViewTour tour = search_order(graph, graph.views(), {});
    EXPECT_EQ(id_steps(tour), std::vector(kRingViews, kNextId));
    ASSERT_EQ(tour.set_aside.size(), 1);
    EXPECT_EQ(tour.set_aside[0].views.size(), 12);
    EXPECT_EQ(std::ranges::min(tour.set_aside[0].views), kRingViews);
    EXPECT_TRUE(tour.set_aside[0].other_colours);
  }
}

TEST(Order, StartsTheCamerasOfARingAndOfAnArc) {
  for (const int views : {kRingViews, 13}) {
    SCOPED_TRACE(views);
    const auto truth = each_of(all_indices(views), [&](int view) {
      const int place = kNextId * view % views;
      return planted::shot_from(15 * place + 3 * std::sin(2 * place), 20);
    });
    const std::vector<ImageFeatures> images = planted::paintings(spotted_ball(), truth);
    ViewGraph graph = probed_graph(images);
    ViewTour tour = search_order(graph, graph.views(), {});
    const Estimate estimate = start_cameras(graph, tour, {});
    ASSERT_EQ(estimate.scene.posed(), graph.views());
    EXPECT_TRUE(estimate.on_turntable);
    EXPECT_LT(planted::degrees_off(estimate.scene, truth), views == kRingViews ? 1.5 : 5);
    Solution solution;
    solution.scene = estimate.scene;
    read_layout(solution, graph.views(), {});
    EXPECT_EQ(solution.visibility.space, Space::kCircle);
    EXPECT_EQ(solution.closed, views == kRingViews);
  }
}

}  // namespace
}  // namespace vantage
