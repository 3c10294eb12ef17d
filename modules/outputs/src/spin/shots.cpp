#include "shots.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

#include "vantage/core/angles.h"
#include "vantage/core/disjoint_sets.h"
#include "vantage/core/parallel.h"
#include "vantage/core/statistics.h"
#include "vantage/outputs/exports/originals.h"

namespace vantage {
namespace {

/// Views within so many degrees, and within this share of a step, were taken from one position.
constexpr double kSamePosition = 1.5;
constexpr double kSamePositionShare = 0.125;
/// Pixels. Blur that does not show at this size does not show in a shop either.
constexpr int kSharpnessSide = 1000;
/// Shots within this share of the sharpest differ by noise, exposure or zoom rather than by focus.
constexpr double kEquallySharp = 0.9;
/// Pixels: enough to tell a shot's exposure and zoom, and too few to tell one position from the next.
constexpr int kLikenessSide = 16;

cv::Mat grey_original(const Result& result, int view, int side) {
  cv::Mat grey;
  cv::cvtColor(load_unmasked_original(result, result.views[view], side).pixels, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

/// Fine detail over coarse detail, which does not change with the exposure. Sensor noise is finer than either.
double sharpness_of(cv::Mat grey) {
  if (const double scale = static_cast<double>(kSharpnessSide) / std::max(grey.cols, grey.rows); scale < 1) {
    cv::resize(grey, grey, {cvCeil(grey.cols * scale), cvCeil(grey.rows * scale)}, 0, 0, cv::INTER_AREA);
  }
  grey.convertTo(grey, CV_32F);
  const auto blurred = [&](double sigma) {
    cv::Mat soft;
    cv::GaussianBlur(grey, soft, {}, sigma);
    return soft;
  };
  const cv::Mat middle = blurred(2);
  return cv::norm(blurred(1), middle) / (cv::norm(middle, blurred(4)) + 1);
}

/// Of a bracket or a zoom series, whose shots are equally sharp, the one most like the view `beside` is taken.
int best_of(const Result& result, const std::vector<int>& shots, int beside) {
  if (shots.size() == 1) {
    return shots.front();
  }
  const auto tiny = [](const cv::Mat& grey) {
    cv::Mat small;
    cv::resize(grey, small, {kLikenessSide, kLikenessSide}, 0, 0, cv::INTER_AREA);
    return small;
  };
  const cv::Mat model = beside < 0 ? cv::Mat() : tiny(grey_original(result, beside, kSharpnessSide));
  struct Judged {
    int view;
    double sharpness;
    double oddness;
  };
  std::vector<Judged> judged = parallel_map(static_cast<int>(shots.size()), [&](int i) {
    const cv::Mat grey = grey_original(result, shots[i], kSharpnessSide);
    const double sharpness = sharpness_of(grey);
    return Judged{shots[i], sharpness, model.empty() ? -sharpness : cv::norm(tiny(grey), model, cv::NORM_L1)};
  });
  const double sharpest = std::ranges::max(judged, {}, &Judged::sharpness).sharpness;
  std::erase_if(judged, [&](const Judged& shot) { return shot.sharpness < kEquallySharp * sharpest; });
  return std::ranges::min(judged, {}, &Judged::oddness).view;
}

}  // namespace

double degrees_between(const ViewResult& a, const ViewResult& b) {
  return to_degrees(std::acos(std::clamp(cv::Vec3d(a.viewpoint.data()).dot(cv::Vec3d(b.viewpoint.data())), -1.0, 1.0)));
}

std::vector<int> first_shots(const Result& result) {
  const std::span<const ViewResult> placed = placed_views(result);
  const int count = static_cast<int>(placed.size());
  std::vector<double> steps(is_ring(result) ? count : std::max(count - 1, 0));
  for (int view = 0; view < std::ssize(steps); ++view) {
    steps[view] = degrees_between(placed[view], placed[(view + 1) % count]);
  }
  // The upper quartile is a true step even if each position has three shots.
  const double same = std::min(kSamePosition, kSamePositionShare * quantile(steps, 0.75));
  DisjointSets positions(static_cast<int>(result.views.size()));
  for (int view = 0; view < count; ++view) {
    if (placed[view].duplicate_of >= 0) {
      positions.join(view, placed[view].duplicate_of);
    }
    if (view < std::ssize(steps) && steps[view] < same) {
      positions.join(view, (view + 1) % count);
    }
  }
  std::map<int, int> first_of;
  std::vector<int> first(result.views.size());
  for (int view = 0; view < std::ssize(first); ++view) {
    first[view] = first_of.try_emplace(positions.root(view), view).first->second;
  }
  return first;
}

std::vector<int> best_shots(const Result& result, std::vector<DroppedView>& dropped) {
  const std::vector<int> first = first_shots(result);
  std::map<int, std::vector<int>> by_position;
  for (int view = 0; view < std::ssize(placed_views(result)); ++view) {
    if (result.views[view].flagged()) {
      dropped.push_back({view, fmt::format("flagged, with an error score of {:.2f}", result.views[view].error_score)});
    } else {
      by_position[first[view]].push_back(view);
    }
  }
  const auto single = std::ranges::find_if(by_position, [](const auto& entry) { return entry.second.size() == 1; });
  int beside = single == by_position.end() ? -1 : single->second.front();
  std::vector<int> best;
  for (const auto& [position, shots] : by_position) {
    beside = best.emplace_back(best_of(result, shots, beside));
    for (const int shot : shots) {
      if (shot != beside) {
        dropped.push_back({shot, "a retake of " + result.views[beside].image});
      }
    }
  }
  return best;
}

}  // namespace vantage
