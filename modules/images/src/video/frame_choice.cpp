// The way that the view travels is cut into equal stretches, and each gives its sharpest frame. Its length is unknown
// until the end, so whenever there are too many stretches, they are joined in pairs.

#include "frame_choice.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "decoder.h"
#include "frame_store.h"
#include "odometer.h"
#include "vantage/core/progress.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// The most pixels on the longer side at which frames are judged. Blur that cannot be seen there does not harm the
/// features either.
constexpr int kSharpnessSide = 480;
/// The share of its sharpness that a frame at the end of its stretch forfeits, which keeps the steps even.
constexpr double kOffCentrePenalty = 0.2;
/// A frame with less than this share of the sharpness of both its neighbours is a jolt.
constexpr double kJoltSharpness = 0.6;
/// A stretch that ends nearer than this share of the usual step to the one before has only wandered to and fro.
constexpr double kLeastProgress = 0.7;

/// The mean second derivative, relative to the brightness so that flicker does not count.
double sharpness_of(const cv::Mat& grey) {
  cv::Mat curvature;
  cv::Laplacian(grey, curvature, CV_16S, 1, 1, 0, cv::BORDER_REPLICATE);
  return cv::norm(curvature, cv::NORM_L2) / (cv::norm(grey, cv::NORM_L2) + 1);
}

struct FrameCandidate {
  DecodedFrame frame;
  double travel = 0;
  double sharpness = 0;
  cv::Mat sketch;
  FrameCopy copy{};  ///< Takes the place of the frame's pixels once its stretch has ended.
};

/// The best frame of each stretch so far.
class Stretches {
 public:
  explicit Stretches(int most) : most_(most) {}

  void offer(FrameCandidate candidate) {
    place(std::move(candidate));
    while (std::ssize(best_) > most_) {
      length_ = length_ > 0 ? 2 * length_ : best_.back().travel / (most_ / 2);  // NOLINT(bugprone-integer-division)
      for (FrameCandidate& earlier : std::exchange(best_, {})) {
        place(std::move(earlier));
      }
    }
  }

  std::vector<FrameCandidate>& best() { return best_; }

  /// A video so short that every move has a stretch of its own is left as it is, since its steps are not even.
  void drop_wandering() {
    if (length_ == 0 || best_.size() < 2) {
      return;
    }
    std::vector<double> steps;
    for (std::size_t i = 1; i < best_.size(); ++i) {
      steps.push_back(view_distance(best_[i - 1].sketch, best_[i].sketch));
    }
    const double least = kLeastProgress * median(steps);
    for (FrameCandidate& candidate : std::exchange(best_, {})) {
      if (best_.empty() || view_distance(best_.back().sketch, candidate.sketch) >= least) {
        best_.push_back(std::move(candidate));
      }
    }
  }

 private:
  /// Until there are too many, every move starts a stretch.
  [[nodiscard]] double stretch(const FrameCandidate& of) const {
    return length_ > 0 ? std::floor(of.travel / length_) : of.travel;
  }

  [[nodiscard]] double merit(const FrameCandidate& of) const {
    const double off_centre = length_ > 0 ? 2 * (of.travel / length_ - stretch(of)) - 1 : 0;
    return of.sharpness * (1 - kOffCentrePenalty * off_centre * off_centre);
  }

  void place(FrameCandidate candidate) {
    if (best_.empty() || stretch(candidate) != stretch(best_.back())) {
      best_.push_back(std::move(candidate));
    } else if (merit(candidate) > merit(best_.back())) {
      best_.back() = std::move(candidate);
    }
  }

  int most_;
  double length_ = 0;
  std::vector<FrameCandidate> best_;
};

void compress(FrameCandidate& candidate, VideoDecoder& decoder) {
  if (candidate.frame.pixels) {
    candidate.copy = decoder.copy(candidate.frame, kKeptSide);
    candidate.frame.pixels.reset();
  }
}

std::vector<FrameCandidate> best_frames(VideoDecoder& decoder, int most) {
  Odometer odometer;
  Stretches stretches(most);
  std::vector<FrameCandidate>& best = stretches.best();
  const auto seconds = static_cast<std::int64_t>(decoder.duration());
  Progress progress("Seconds of video", seconds);
  std::int64_t done = 0;
  while (std::optional<DecodedFrame> frame = decoder.next()) {
    for (; done < seconds && static_cast<double>(done) < frame->seconds; ++done) {
      progress.advance();
    }
    const cv::Mat grey = sample_brightness(*frame->pixels, kSharpnessSide);
    stretches.offer({std::move(*frame), odometer.advance(grey), sharpness_of(grey), odometer.sketch()});
    for (std::size_t i = 0; i + 1 < best.size(); ++i) {
      compress(best[i], decoder);
    }
  }
  if (!best.empty()) {
    compress(best.back(), decoder);
  }
  stretches.drop_wandering();
  return std::move(best);
}

bool is_jolt(const std::vector<FrameCandidate>& best, std::size_t i) {
  return i > 0 && i + 1 < best.size() &&
         best[i].sharpness < kJoltSharpness * std::min(best[i - 1].sharpness, best[i + 1].sharpness);
}

}  // namespace

std::vector<ImageFile> choose_frames(const ImageFile& video, int most) {
  std::vector<ImageFile> files;
  try {
    VideoDecoder decoder(video.path);
    std::vector<FrameCandidate> best = best_frames(decoder, std::max(most, 2));
    const auto store = std::make_shared<FrameStore>(video.path);
    for (std::size_t i = 0; i < best.size(); ++i) {
      if (const DecodedFrame& frame = best[i].frame; !is_jolt(best, i)) {
        const char* extension = best[i].copy.alpha_png.empty() ? "jpg" : "png";
        store->add(frame.number, std::move(best[i].copy), decoder.displayed_size());
        files.push_back(video);
        files.back().name = fmt::format("{}.{:06}.{}", video.name, frame.number, extension);
        files.back().frame = {frame.number, frame.seconds, store};
      }
    }
    if (files.empty() || decoder.damaged()) {
      throw DecodeError(files.empty() ? "the video has no frame that can be decoded"
                                      : "the video is cut short or damaged, and some frames are lost; copy it again");
    }
  } catch (const DecodeError& error) {
    files.push_back(video);
    files.back().fault = error.what();
  }
  return files;
}

}  // namespace vantage
