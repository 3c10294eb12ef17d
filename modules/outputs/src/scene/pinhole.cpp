#include "pinhole.h"

#include <opencv2/imgproc.hpp>

#include "vantage/core/vectorize.h"

namespace vantage {
namespace {

/// Distortion of less than this many pixels is left in, since resampling would blur more than it mends.
constexpr double kNegligiblePixels = 0.2;
/// The map is made for this many rows at a time, to keep it in the cache and out of the memory's way.
constexpr int kStripRows = 32;

/// Where each pixel of a row comes from. `y` and the results count from the principal point and the first.
VANTAGE_VECTORIZE void map_row(int width, float middle_x, float middle_y, float y, float scale, float bend,
                               float* from_x, float* from_y) {
  for (int column = 0; column < width; ++column) {
    const float x = static_cast<float>(column) - middle_x;
    const float factor = scale + bend * (x * x + y * y);
    from_x[column] = middle_x + factor * x;
    from_y[column] = middle_y + factor * y;
  }
}

}  // namespace

Pinhole pinhole_for(const Lens& lens, cv::Size size) {
  const double longer = std::max(size.width, size.height);
  const Eigen::Vector2d corner = Eigen::Vector2d(size.width, size.height) / (2 * longer) + lens.centre.cwiseAbs();
  return {size, longer * std::max(lens.focal, corner.x() / lens.ray(lens.centre + corner).x()), longer * lens.centre};
}

cv::Mat undistort(const cv::Mat& picture, const Lens& lens, const Pinhole& pinhole) {
  const double scale = lens.focal * std::max(picture.cols, picture.rows) / pinhole.focal;
  const double bend = scale * lens.radial / (pinhole.focal * pinhole.focal);
  if (std::abs(bend) * std::pow(std::hypot(picture.cols, picture.rows) / 2 + pinhole.offset.norm(), 3) <
      kNegligiblePixels) {
    return picture;
  }
  // Linear interpolation blurs by a third as much as this kernel does. Undoing that first is four times faster than
  // cubic.
  cv::Mat sharp;
  cv::GaussianBlur(picture, sharp, {3, 3}, 0);
  cv::addWeighted(picture, 4.0 / 3, sharp, -1.0 / 3, 0, sharp);
  cv::Mat straight(picture.size(), picture.type());
  cv::Mat from_x(kStripRows, picture.cols, CV_32F);
  cv::Mat from_y(kStripRows, picture.cols, CV_32F);
  const auto middle_x = static_cast<float>(pinhole.centre().x() - 0.5);
  const auto middle_y = static_cast<float>(pinhole.centre().y() - 0.5);
  for (int top = 0; top < picture.rows; top += kStripRows) {
    const int rows = std::min(kStripRows, picture.rows - top);
    for (int row = 0; row < rows; ++row) {
      map_row(picture.cols, middle_x, middle_y, static_cast<float>(top + row) - middle_y, static_cast<float>(scale),
              static_cast<float>(bend), from_x.ptr<float>(row), from_y.ptr<float>(row));
    }
    cv::remap(sharp, straight.rowRange(top, top + rows), from_x.rowRange(0, rows), from_y.rowRange(0, rows),
              cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  }
  return straight;
}

}  // namespace vantage
