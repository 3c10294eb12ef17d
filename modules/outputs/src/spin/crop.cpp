#include "crop.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "flicker.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// Grey levels by which a plain backdrop varies in a thumbnail. A pale object differs from it by more.
constexpr int kPlainTolerance = 8;
/// A backdrop is plain if this share of the picture's border has one colour. The object may cross the rest.
constexpr double kPlainBorder = 0.8;
/// Grey levels by which a place changes from one take to the next only if the object moves there.
constexpr int kMovingChange = 24;
/// Round the object, as a share of its longer side.
constexpr float kCropMargin = 0.06F;
/// An orbit smaller than this share of the object's width may be only the asymmetry of its outline.
constexpr float kLeastOrbit = 0.02F;
/// The most that is cut from each side for the sake of a few takes that were far off, as a share of the picture.
constexpr float kMostTrim = 0.1F;

/// The x and the y of a rectangle's corners in the spin, each in rising order.
std::array<std::array<float, 4>, 2> placed_corners(const Take& take, Point first, Point last) {
  std::array<std::array<float, 4>, 2> sorted{};
  for (int i = 0; i < 4; ++i) {
    const Point at = take.placement({(i % 2 == 0 ? first : last).real(), (i < 2 ? first : last).imag()});
    sorted[0][i] = at.real();
    sorted[1][i] = at.imag();
  }
  std::ranges::for_each(sorted, std::ranges::sort);
  return sorted;
}

struct Silhouette {
  cv::Rect2f box;  ///< In the spin.
  bool whole = false;
};

cv::Mat1b off_plain_backdrop(const cv::Mat3b& picture) {
  cv::Mat1b border(picture.size(), 255);
  cv::rectangle(border, cv::Point(1, 1), cv::Point(picture.cols - 2, picture.rows - 2), 0, cv::FILLED);
  std::vector<cv::Point> rim;
  cv::findNonZero(border, rim);
  cv::Scalar colour;
  for (int channel = 0; channel < 3; ++channel) {
    std::vector<std::uint8_t> levels = each_of(rim, [&](cv::Point at) { return picture(at)[channel]; });
    colour[channel] = median(levels);
  }
  cv::Mat1b backdrop;
  cv::inRange(picture, colour - cv::Scalar::all(kPlainTolerance), colour + cv::Scalar::all(kPlainTolerance), backdrop);
  const bool plain = cv::countNonZero(backdrop & border) >= kPlainBorder * static_cast<double>(rim.size());
  return plain ? cv::Mat1b(~backdrop) : cv::Mat1b();
}

/// One for each take; none unless all have a plain or transparent backdrop.
std::vector<Silhouette> silhouettes_of(std::span<const Take> takes) {
  std::vector<Silhouette> silhouettes;
  for (const Take& take : takes) {
    const cv::Mat object = take.alpha.empty() ? off_plain_backdrop(take.thumbnail) : cv::Mat1b(take.alpha > 0);
    const cv::Rect box = object.empty() ? cv::Rect() : cv::boundingRect(object);
    if (box.empty()) {
      return {};
    }
    const auto edge = [&](cv::Point2f pixel) { return point_at(pixel - cv::Point2f(0.5, 0.5), object.size()); };
    const auto [x, y] = placed_corners(take, edge(box.tl()), edge(box.br()));
    silhouettes.push_back({{cv::Point2f(x[0], y[0]), cv::Point2f(x[3], y[3])},
                           box.x > 0 && box.y > 0 && box.br().x < object.cols && box.br().y < object.rows});
  }
  return silhouettes;
}

/// The upright rectangle that lies within every take, or nearly.
cv::Rect2f common_area(std::span<const Take> takes) {
  std::array<std::vector<float>, 4> reaches;  // Left, up, right and down from the origin.
  for (const Take& take : takes) {
    const auto corners = placed_corners(take, -take.corner, take.corner);
    for (int axis = 0; axis < 2; ++axis) {
      reaches[axis].push_back(-corners[axis][1]);
      reaches[axis + 2].push_back(corners[axis][2]);
    }
  }
  const auto reach = [&](int side) {
    return std::max(std::ranges::min(reaches[side]), median(reaches[side]) * (1 - 2 * kMostTrim));
  };
  return {cv::Point2f(-reach(0), -reach(1)), cv::Point2f(reach(2), reach(3))};
}

/// What moves sweeps a region that is symmetric about the axis. This cuts one side of `area` to put it in the middle.
cv::Rect2f centred_on_motion(std::span<const Take> takes, const cv::Rect2f& area) {
  constexpr float kPixelsPerSide = 80;
  const cv::Size size(cvCeil(area.width * kPixelsPerSide), cvCeil(area.height * kPixelsPerSide));
  cv::Mat changes = cv::Mat::zeros(size, CV_8U);
  cv::Mat previous;
  for (const Take& take : takes) {
    cv::Mat grey;
    cv::cvtColor(with_gain(take.thumbnail, take.gain), grey, cv::COLOR_BGR2GRAY);
    cv::blur(grey, grey, {3, 3});
    grey = placed_picture(grey, take.placement, area, size);
    if (!previous.empty()) {
      changes += (cv::abs(grey - previous) > kMovingChange) & 1;
    }
    previous = grey;
  }
  const cv::Rect2f moving = cv::boundingRect(changes > 1);
  const float left = moving.x / static_cast<float>(size.width);
  const float right = 1 - moving.br().x / static_cast<float>(size.width);
  // The side with less room keeps all of it, and the other as much, though no less than a margin.
  const float kept = std::max(std::min(left, right), kCropMargin);
  const float cut_left = moving.empty() ? 0 : std::max(0.0F, left - kept);
  const float cut_right = moving.empty() ? 0 : std::max(0.0F, right - kept);
  return {area.x + cut_left * area.width, area.y, (1 - cut_left - cut_right) * area.width, area.height};
}

}  // namespace

void centre_on_axis(std::span<Take> takes) {
  const std::vector<Silhouette> silhouettes = silhouettes_of(takes);
  if (silhouettes.size() < 6 || !std::ranges::all_of(silhouettes, &Silhouette::whole)) {
    return;
  }
  // The middle of the outline, fitted as a constant, a cosine and a sine of the turn.
  cv::Matx33d spread;
  cv::Matx32d cross;
  float width = 0;
  for (size_t i = 0; i < takes.size(); ++i) {
    const cv::Rect2d box = silhouettes[i].box;
    const cv::Vec3d terms(1, std::cos(takes[i].turn), std::sin(takes[i].turn));
    spread += terms * terms.t();
    cross += terms * cv::Matx12d(box.x + box.width / 2, box.y + box.height / 2);
    width = std::max(width, silhouettes[i].box.width);
  }
  const cv::Matx32d fit = spread.solve(cross, cv::DECOMP_SVD);
  const cv::Vec2d across(fit(1, 0), fit(2, 0));
  if (cv::norm(across) < kLeastOrbit * width) {
    return;
  }
  // Seen from above, the orbit is an ellipse: it rises and falls a quarter of a turn after it swings.
  const cv::Vec2d later(-across[1], across[0]);
  const cv::Vec2d down = later * std::clamp(later.dot({fit(1, 1), fit(2, 1)}) / later.dot(later), -1.0, 1.0);
  for (Take& take : takes) {
    const cv::Vec2d phase(std::cos(take.turn), std::sin(take.turn));
    take.placement.shift -= Point(std::complex(across.dot(phase), down.dot(phase)));
  }
}

cv::Rect2f common_crop(std::span<const Take> takes) {
  const cv::Rect2f area = common_area(takes);
  const std::vector<Silhouette> silhouettes = silhouettes_of(takes);
  if (silhouettes.empty()) {
    return centred_on_motion(takes, area);
  }
  cv::Rect2f swept;
  for (const Silhouette& silhouette : silhouettes) {
    swept |= silhouette.box;
  }
  const float margin = kCropMargin * std::max(swept.width, swept.height);
  const cv::Rect2f crop = swept - cv::Point2f(margin, margin) + cv::Size2f(2 * margin, 2 * margin);
  // A plain backdrop can be continued beyond the picture, but an object that its edge cuts cannot.
  const bool whole = std::ranges::all_of(silhouettes, &Silhouette::whole);
  return whole || (crop & area).empty() ? crop : crop & area;
}

}  // namespace vantage
