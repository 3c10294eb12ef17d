#include "vantage/results/errors.h"

#include <opencv2/imgproc.hpp>

#include "../features/planted_object.h"
#include "studio.h"
#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Photographs of a painted ball of radius 1, so that the point behind every pixel is known. One stamp is printed all
/// round it, and twice side by side.
class StampedBall {
 public:
  static constexpr int kSide = 400;

  StampedBall() : paint_(60, 120, CV_8UC3) {
    cv::RNG(1).fill(paint_, cv::RNG::UNIFORM, 0, 256);
    const cv::Mat stamp = paint_(cv::Rect(0, 22, 9, 9)).clone();
    for (const int column : {9, 35, 62, 90}) {
      stamp.copyTo(paint_(cv::Rect(column, 22, 9, 9)));
    }
    cv::resize(paint_, paint_, {}, 10, 10, cv::INTER_CUBIC);
  }

  void photograph(double azimuth, double elevation) {
    const std::string stem = std::to_string(shots_.size());
    const planted::Shot& shot = shots_[stem + ".png"] = planted::shot_from(azimuth, elevation, 0, 1.5);
    const auto map_at = [&](double x, double y) {
      const Eigen::Vector3d point = point_behind(shot, x, y);
      return point.isZero() ? cv::Vec2f(-9, -9)
                            : cv::Vec2f(static_cast<float>(std::atan2(point.y(), point.x()) / kTurn + 0.5) * 1200,
                                        static_cast<float>(std::acos(point.z()) / kPi) * 600);
    };
    cv::Mat2f map(kSide, kSide);
    parallel_for(kSide, [&](int y) {
      for (int x = 0; x < kSide; ++x) {
        map(y, x) = map_at(x + 0.5, y + 0.5);
      }
    });
    cv::Mat picture;
    cv::remap(paint_, picture, map, cv::noArray(), cv::INTER_LINEAR);
    studio.add(stem, picture);
  }

  /// Zero beside the ball.
  [[nodiscard]] Eigen::Vector3d point_of(const Result& result, const Detection& detection) const {
    return point_behind(shots_.at(result.views[detection.view].image), detection.at.x, detection.at.y);
  }

  Studio studio;

 private:
  static Eigen::Vector3d point_behind(const planted::Shot& shot, double x, double y) {
    const double right = (x / kSide - 0.5) / shot.focal;
    const double down = (y / kSide - 0.5) / shot.focal;
    const double distance = shot.translation.data()[2];
    const double length = right * right + down * down + 1;
    const double chord = distance * distance - length * (distance * distance - 1);
    if (chord <= 0) {
      return {0, 0, 0};
    }
    const double depth = (distance - std::sqrt(chord)) / length;
    const double* axes = shot.rotation.data();
    const auto along = [&](int k) {
      return depth * (axes[3 * k] * right + axes[3 * k + 1] * down) + axes[3 * k + 2] * (depth - distance);
    };
    return {along(0), along(1), along(2)};
  }

  cv::Mat paint_;
  std::map<std::string, planted::Shot> shots_;
};

struct Tally {
  int judged = 0;
  int wrong = 0;
  int reported = 0;
  int wrong_and_reported = 0;
  double summed_scores = 0;
};

/// A feature's point is the one that most of its detections show. Those without a clear majority are passed over.
Tally tally_of(const StampedBall& ball, const Result& result) {
  std::map<std::pair<int, int>, double> scores;
  for (const Inconsistency& error : those_of(result.errors, is_wrong_detection)) {
    scores[{error.feature, error.view}] = error.score;
  }
  Tally tally;
  for (int feature = 0; feature < std::ssize(result.features); ++feature) {
    const std::vector<Detection>& detections = result.features[feature].detections;
    const auto points = each_of(detections, [&](const Detection& one) { return ball.point_of(result, one); });
    const auto votes = [&](const Eigen::Vector3d& point) {
      return std::ranges::count_if(points, [&](const Eigen::Vector3d& other) { return (other - point).norm() < 0.05; });
    };
    const auto middle = std::ranges::max_element(points, {}, votes);
    if (points.empty() || middle->isZero() || 2 * votes(*middle) <= std::ssize(points)) {
      continue;
    }
    for (size_t i = 0; i < points.size(); ++i) {
      const int wrong = (points[i] - *middle).norm() > 0.1 ? 1 : 0;
      const auto score = scores.find({feature, detections[i].view});
      ++tally.judged;
      tally.wrong += wrong;
      if (score != scores.end()) {
        ++tally.reported;
        tally.wrong_and_reported += wrong;
        tally.summed_scores += score->second;
      }
    }
  }
  return tally;
}

TEST(DetectionErrors, AreThoseThatShowAnotherPointOfAStampedBall) {
  StampedBall ball;
  for (int view = 0; view < 36; ++view) {
    ball.photograph(10 * view, 15 + 12 * std::sin(view * kTurn / 12));
  }
  const Analysis analysis = analyse_capture(ball.studio.files(), {});
  const Result& result = analysis.result;
  ASSERT_EQ(result.scene.posed().size(), 36);
  const Tally tally = tally_of(ball, result);
  ASSERT_GT(tally.judged, 5000);
  ASSERT_GT(tally.wrong, 50);
  EXPECT_GT(tally.wrong_and_reported, 0.95 * tally.reported);
  EXPECT_GT(tally.wrong_and_reported, 0.9 * tally.wrong);
  EXPECT_NEAR(tally.summed_scores / tally.wrong_and_reported, 1, 0.15);

  std::map<ErrorKind, int> kinds;
  for (const Inconsistency& error : result.errors) {
    const FeatureResult& feature = result.features[error.feature];
    const HalfSpace region{Viewpoint(feature.normal.data()), feature.threshold};
    ASSERT_EQ(region.contains(Viewpoint(result.views[error.view].viewpoint.data())),
              error.kind != ErrorKind::kSpurious);
    ++kinds[error.kind];
  }
  EXPECT_EQ(kinds.size(), 3);

  // The nearest true sighting is one, and no wrong detection is left in a point's track.
  for (const Inconsistency& error : pick(result.errors, leading_errors(result.errors, 10))) {
    const Detection nearest = true_sightings(result, error, 1).at(0);
    EXPECT_EQ(result.views[nearest.view].image, nearest_sighting(result, error));
    EXPECT_GT((ball.point_of(result, nearest) - ball.point_of(result, {error.view, error.at})).norm(), 0.1);
    EXPECT_EQ(std::ranges::count(analysis.model.words.detected[error.view], error.feature), 0);
  }
  for (const ScenePoint& point : result.scene.points) {
    const Measurement& first = point.measurements.front();
    for (const Measurement& seen : point.measurements) {
      ASSERT_EQ(analysis.model.words.detected[seen.view][seen.keypoint],
                analysis.model.words.detected[first.view][first.keypoint]);
    }
  }

  // New pictures are judged against the saved model.
  for (int view = 0; view < 12; ++view) {
    ball.photograph(30 * view + 5, 20);
  }
  const Tally placed = tally_of(ball, place_images(through_a_file(analysis.model), ball.studio.files()));
  EXPECT_GT(placed.reported, tally.reported / 2);
  EXPECT_GT(placed.wrong_and_reported, 0.9 * placed.reported);
}

TEST(DetectionErrors, SayWhy) {
  Result result;
  result.views.emplace_back().viewpoint = {std::cos(to_radians(140)), std::sin(to_radians(140)), 0};
  const HalfSpace arc = HalfSpace::arc(to_radians(350), to_radians(70));
  result.features.push_back({"f0", {arc.normal.x(), arc.normal.y(), 0}, arc.threshold, {}});
  EXPECT_EQ(reason_for(result, {0, 0, ErrorKind::kSpurious}), "seen from 140°, but visible only from 350° to 60°");
  EXPECT_EQ(reason_for(result, {0, 0, ErrorKind::kMisplaced, {10, 10}, 1, {40, 50}}),
            "visible from here, but found 50 pixels from its place");
  EXPECT_EQ(reason_for(result, {0, 0, ErrorKind::kMissed, {10, 10}}), "visible from here but not found");
}

}  // namespace
}  // namespace vantage
