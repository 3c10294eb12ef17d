#include "pictures.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "../transparency.h"
#include "crop.h"
#include "flicker.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/core/statistics.h"
#include "vantage/detection/keypoints.h"
#include "vantage/outputs/exports/originals.h"
#include "wobble.h"

namespace vantage {
namespace {

/// Pixels on the longer side at which keypoints are found, and at which light and outlines are measured.
constexpr int kKeypointSide = 400;
constexpr int kThumbnailSide = 160;
constexpr int kKeypointsPerTake = 500;
/// Degrees. Positions that are not shown are measured at about this spacing, so that neighbours still match.
constexpr double kMeasuredStep = 8;
/// Degrees. A roll this close to a quarter turn in every view is the tilt of a fixed camera.
constexpr double kFixedTilt = 2;

cv::Mat reduced_to(const cv::Mat& picture, double side) {
  const double scale = side / std::max(picture.cols, picture.rows);
  if (picture.empty() || scale > 0.99) {
    return picture;
  }
  cv::Mat small;
  cv::resize(picture, small, {std::max(1, cvRound(picture.cols * scale)), std::max(1, cvRound(picture.rows * scale))},
             0, 0, cv::INTER_AREA);
  return small;
}

/// Pictures from a fixed camera are turned only by quarters: a slight tilt is the same in all, and undoing it would
/// blur them.
bool is_turned_by_quarters(const Result& result) {
  return std::ranges::all_of(placed_views(result), [](const ViewResult& view) {
    return std::abs(std::remainder(view.roll, 90)) < kFixedTilt;
  });
}

std::vector<Take> takes_of(const Result& result, const SpinRow& row, bool only_shown) {
  const bool by_quarters = is_turned_by_quarters(result);
  std::vector<Take> takes;
  for (int i = 0; i < std::ssize(row.positions); ++i) {
    const SpinPosition& position = row.positions[i];
    const bool bridges = !only_shown && !takes.empty() && position.turn - to_degrees(takes.back().turn) > kMeasuredStep;
    if (bridges || std::ranges::binary_search(row.frames, i)) {
      const double roll = result.views[position.view].roll;
      Take& take = takes.emplace_back();
      take.view = position.view;
      take.turn = to_radians(position.turn);
      take.placement.spin = std::polar(1.0, -to_radians(by_quarters ? roll - std::remainder(roll, 90) : roll));
    }
  }
  return takes;
}

void measure_take(const Result& result, Take& take, bool with_keypoints) {
  const LoadedImage image = load_unmasked_original(result, result.views[take.view], with_keypoints ? kKeypointSide : 1);
  take.corner =
      point_at(cv::Point2f(image.original.width, image.original.height) - cv::Point2f(0.5, 0.5), image.original);
  take.thumbnail = reduced_to(image.pixels, kThumbnailSide);
  take.alpha = reduced_to(image.alpha, kThumbnailSide);
  if (with_keypoints) {
    cv::Mat grey;
    cv::cvtColor(reduced_to(image.pixels, kKeypointSide), grey, cv::COLOR_BGR2GRAY);
    take.features = detect_keypoints(grey, {}, {.max_keypoints = kKeypointsPerTake});
  }
}

void finish_row(std::span<Take> takes, const Spin& spin) {
  const int count = static_cast<int>(takes.size());
  parallel_for(spin.closed ? count : count - 1,
               [&](int i) { takes[i].to_next = match_views(takes[i].features, takes[(i + 1) % count].features, {}); });
  if (spin.level) {
    remove_wobble(takes);
  }
  remove_flicker(takes, spin.closed);
  if (spin.closed) {
    centre_on_axis(takes);
  }
}

/// The whole of a picture that has been turned upright.
cv::Rect2f upright_area(const Take& take) {
  const Point spin = take.placement.spin;
  const bool on_its_side = std::abs(spin.imag()) > std::abs(spin.real());
  const cv::Point2f corner = on_its_side ? cv::Point2f(take.corner.imag(), take.corner.real())
                                         : cv::Point2f(take.corner.real(), take.corner.imag());
  return {-corner, corner};
}

/// Grows a crop to the pixels of an upright picture, so that a take which needs no correction is not resampled.
cv::Rect2f on_whole_pixels(const cv::Rect2f& crop, const cv::Rect2f& picture, float pixels_per_side) {
  const cv::Point first = (crop.tl() - picture.tl()) * pixels_per_side;
  const cv::Point last = (crop.br() - picture.tl()) * pixels_per_side;
  const cv::Size2f size(std::max(1, last.x - first.x), std::max(1, last.y - first.y));
  return {picture.tl() + cv::Point2f(first) / pixels_per_side, size / pixels_per_side};
}

}  // namespace

SpinPictures::SpinPictures(const Result& result, const Spin& spin, const FrameOptions& options) : result_(result) {
  std::vector<Take> all;
  for (const SpinRow& row : spin.rows) {
    std::vector<Take> takes = takes_of(result, row, options.as_shot);
    Progress progress("Measuring frames", std::ssize(takes));
    parallel_for(static_cast<int>(takes.size()), [&](int i) {
      measure_take(result, takes[i], !options.as_shot);
      progress.advance();
    });
    if (all.empty()) {
      crop_ = upright_area(takes.front());
    }
    if (!options.as_shot) {
      finish_row(takes, spin);
    }
    std::ranges::move(takes, std::back_inserter(all));
  }
  const ViewResult& first = result.views[all.front().view];
  const auto original_side = static_cast<float>(std::max(first.width, first.height));
  if (!options.as_shot) {
    crop_ = on_whole_pixels(common_crop(all), crop_, original_side);
  }
  const float scale = std::min(original_side, static_cast<float>(options.side) / std::max(crop_.width, crop_.height));
  size_ = {std::max(1, cvRound(crop_.width * scale)), std::max(1, cvRound(crop_.height * scale))};
  for (Take& take : all) {
    transparent_ |= !take.alpha.empty();
    takes_[take.view] = std::move(take);
  }
}

SpinPictures::Frame SpinPictures::frame(int view) const {
  const Take& take = takes_.at(view);
  const double side = static_cast<double>(size_.width) / crop_.width * std::abs(take.placement.spin);
  const LoadedImage image = load_unmasked_original(result_, result_.views[view], cvRound(side));
  cv::Mat pixels = with_gain(reduced_to(image.pixels, side), take.gain);
  if (transparent_) {
    pixels = with_alpha(pixels, reduced_to(image.alpha, side));
  }
  pixels = placed_picture(pixels, take.placement, crop_, size_);
  return {transparent_ ? with_plain_colours(pixels) : pixels, image.colour_profile};
}

}  // namespace vantage
