#include "flicker.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Grey levels. Outside these, noise or clipping hides a change of exposure.
constexpr float kDarkestUsable = 16;
constexpr float kBrightestUsable = 250;
/// Pixels of a thumbnail: the side of a sample, and the distance between those of the grid.
constexpr int kSampleSide = 3;
constexpr int kSampleStep = 3;
/// A sample errs by this many grey levels, and by its slope times the pixels by which it may be misplaced. On the grid
/// those are many, since the object moves.
constexpr float kLevelNoise = 2;
constexpr float kMatchMisplacement = 0.5F;
constexpr float kGridMisplacement = 4;
/// Fewer samples say nothing, and more matches share their errors, so they count as this many.
constexpr size_t kLeastSamples = 8;
constexpr size_t kIndependentMatches = 40;
/// The samples' error is the deviation within which this share of them lies. Half may be on an object that moves and
/// shades itself, but a change of white balance tints nearly all alike.
constexpr double kAgreeingOnExposure = 0.5;
constexpr double kAgreeingOnBalance = 0.9;
/// Keeps the weight of samples that agree exactly finite.
constexpr double kLeastVariance = 1e-12;
/// The object's own shading changes over many frames and flicker from one to the next. A drift over more than about
/// the inverse root of this many frames is therefore left alone.
constexpr double kDriftPrice = 0.01;
/// A take with this share of nearly white pixels was shot on a white backdrop.
constexpr double kWhiteBackdrop = 0.2;
constexpr double kNearlyWhite = 245;
/// The largest factor by which a row is brightened to keep such a backdrop white.
constexpr double kMostLift = 1.15;

/// A change of light has three parts, in logarithms: green's, which is the exposure, and blue's and red's beyond that,
/// which are the white balance. Shading changes only the first, so it is never taken for a change of colour.
constexpr int kExposure = 1;

struct LightSample {
  double log_ratio = 0;
  double weight = 0;
};

double weighted_quantile(std::vector<LightSample> samples, double share) {
  std::ranges::sort(samples, {}, &LightSample::log_ratio);
  double rest = 0;
  for (const LightSample& sample : samples) {
    rest += sample.weight * share;
  }
  const auto is_reached = [&](const LightSample& sample) { return (rest -= sample.weight) <= 0; };
  return std::ranges::find_if(samples, is_reached)->log_ratio;
}

/// One part of the change of light from a take to the next.
struct ExposureStep {
  double value = 0;
  double variance = HUGE_VAL;
};

/// The samples' median, with the square of the deviation within which `share` of them lie.
ExposureStep step_from(std::vector<LightSample> samples, double share) {
  if (samples.size() < kLeastSamples) {
    return {};
  }
  const double value = weighted_quantile(samples, 0.5);
  for (LightSample& sample : samples) {
    sample.log_ratio = std::abs(sample.log_ratio - value);
  }
  return {value, std::pow(weighted_quantile(samples, share), 2) + kLeastVariance};
}

ExposureStep combined(const ExposureStep& a, const ExposureStep& b) {
  const double precision = 1 / a.variance + 1 / b.variance;
  return precision > 0 ? ExposureStep{(a.value / a.variance + b.value / b.variance) / precision, 1 / precision} : a;
}

using LightSamples = std::array<std::vector<LightSample>, 3>;

/// A take's thumbnail, averaged over a sample's side.
struct SampledTake {
  explicit SampledTake(const Take& take) {
    take.thumbnail.convertTo(soft, CV_32F);
    cv::blur(soft, soft, {kSampleSide, kSampleSide});
    cv::morphologyEx(soft, contrast, cv::MORPH_GRADIENT, {});
  }

  cv::Mat3f soft;
  cv::Mat3f contrast;
};

void compare_light(const SampledTake& take, Point here, const SampledTake& next, Point there, float misplacement,
                   LightSamples& samples) {
  const cv::Point from = pixel_at(here, take.soft.size());
  const cv::Point to = pixel_at(there, next.soft.size());
  if (!from.inside({{}, take.soft.size()}) || !to.inside({{}, next.soft.size()})) {
    return;
  }
  const auto in_channel = [&](int channel) -> std::optional<LightSample> {
    const float before = take.soft(from)[channel];
    const float after = next.soft(to)[channel];
    if (std::min(before, after) <= kDarkestUsable || std::max(before, after) >= kBrightestUsable) {
      return std::nullopt;
    }
    const float slope = std::max(take.contrast(from)[channel], next.contrast(to)[channel]) / 2;
    const float error = std::hypot(kLevelNoise, misplacement * slope);
    return LightSample{std::log(after / before), before * after / (error * error)};
  };
  const std::optional<LightSample> exposure = in_channel(kExposure);
  if (!exposure) {
    return;
  }
  samples[kExposure].push_back(*exposure);
  for (const int channel : {0, 2}) {
    if (const std::optional<LightSample> own = in_channel(channel)) {
      samples[channel].push_back({own->log_ratio - exposure->log_ratio, std::min(own->weight, exposure->weight)});
    }
  }
}

/// For each part, from matched points and from the same places in both takes.
std::array<ExposureStep, 3> exposure_steps(const Take& take, const Take& next) {
  const SampledTake before(take);
  const SampledTake after(next);
  LightSamples matched;
  for (const Match& match : take.to_next) {
    compare_light(before, take.features.keypoints[match.a].at, after, next.features.keypoints[match.b].at,
                  kMatchMisplacement, matched);
  }
  LightSamples grid;
  for (int y = 0; y < before.soft.rows; y += kSampleStep) {
    for (int x = 0; x < before.soft.cols; x += kSampleStep) {
      const Point here = point_at(cv::Point(x, y), before.soft.size());
      const Point there = (take.placement(here) - next.placement.shift) / next.placement.spin;
      compare_light(before, here, after, there, kGridMisplacement, grid);
    }
  }
  std::array<ExposureStep, 3> steps;
  for (int part = 0; part < 3; ++part) {
    const double agreeing = part == kExposure ? kAgreeingOnExposure : kAgreeingOnBalance;
    // A median of normal values errs by 1.86 times their median deviation over the root of their count.
    ExposureStep by_matches = step_from(matched[part], agreeing);
    const auto count = static_cast<double>(std::clamp<size_t>(matched[part].size(), 1, kIndependentMatches));
    by_matches.variance *= 1.86 * 1.86 / count;
    // Where one surface has taken another's place, all its samples err alike, so their number makes the grid no surer.
    steps[part] = combined(by_matches, step_from(grid[part], agreeing));
  }
  return steps;
}

/// The exposures that best explain the steps, by Gauss-Seidel sweeps. A closed row has a step back to its first take.
/// Steps that are no larger than their own errors leave the exposures equal.
std::vector<double> exposures_from(std::vector<ExposureStep> steps, int count) {
  constexpr int kSweeps = 600;  // Six times the inverse of the drift's price.
  steps.resize(count);
  double flicker = 0;
  for (const ExposureStep& step : steps) {
    flicker += std::max(0.0, step.value * step.value - step.variance) / (2 * count);
  }
  const auto weight_of = [&](const ExposureStep& step) { return 1 / (step.variance / flicker + kDriftPrice); };
  std::vector<double> exposures(count);
  for (int sweep = 0; sweep < kSweeps && flicker > 0; ++sweep) {
    for (int i = 0; i < count; ++i) {
      const int previous = (i + count - 1) % count;
      const double before = weight_of(steps[previous]);
      const double after = weight_of(steps[i]);
      exposures[i] = (before * (exposures[previous] + steps[previous].value) +
                      after * (exposures[(i + 1) % count] - steps[i].value)) /
                     (before + after + 1);
    }
  }
  return exposures;
}

bool is_on_white(const Take& take) {
  cv::Mat white;
  cv::inRange(take.thumbnail, cv::Scalar::all(kNearlyWhite), cv::Scalar::all(255), white);
  return cv::countNonZero(white) > kWhiteBackdrop * static_cast<double>(white.total());
}

}  // namespace

void remove_flicker(std::span<Take> takes, bool closed) {
  const int count = static_cast<int>(takes.size());
  const auto measured =
      parallel_map(closed ? count : count - 1, [&](int i) { return exposure_steps(takes[i], takes[(i + 1) % count]); });
  for (int part = 0; part < 3; ++part) {
    std::vector<ExposureStep> steps = each_of(measured, [&](const auto& step) { return step[part]; });
    const std::vector<double> levels = exposures_from(std::move(steps), count);
    const double usual = median(levels);
    for (int i = 0; i < count; ++i) {
      const double factor = std::exp(usual - levels[i]);
      if (part == kExposure) {
        takes[i].gain *= factor;
      } else {
        takes[i].gain[part] *= factor;
      }
    }
  }
  // A backdrop that is white in only the brighter takes is meant to be white in all.
  double most_gain = 0;
  for (const Take& take : takes) {
    most_gain = is_on_white(take) ? std::max(most_gain, take.gain[1]) : most_gain;
  }
  if (most_gain < 1 && most_gain * kMostLift > 1) {
    for (Take& take : takes) {
      take.gain *= 255 / kNearlyWhite / most_gain;
    }
  }
}

cv::Mat with_gain(const cv::Mat& picture, const cv::Vec3d& gain) {
  constexpr double kKnee = 235;  // Grey levels. From here up, a darkened picture rises to white again.
  cv::Mat3b table(1, 256);
  for (int level = 0; level < table.cols; ++level) {
    const double highlight = std::max(0.0, (level - kKnee) / (255 - kKnee));
    for (int channel = 0; channel < 3; ++channel) {
      const double factor = std::lerp(gain[channel], std::max(gain[channel], 1.0), highlight * highlight);
      table(level)[channel] = cv::saturate_cast<std::uint8_t>(factor * level);
    }
  }
  cv::Mat changed;
  cv::LUT(picture, table, changed);
  return changed;
}

}  // namespace vantage
