#include "vantage/inspection/fault_map.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "vantage/core/sequences.h"

namespace vantage {

float FaultMap::at(Point where) const {
  const Point cell = (where - first) / spacing;
  const int left = cvFloor(cell.real());
  const int top = cvFloor(cell.imag());
  if (left < 0 || top < 0 || left + 1 >= values.cols || top + 1 >= values.rows) {
    return 0;
  }
  const auto along = [&](int row) { return std::lerp(values(row, left), values(row, left + 1), cell.real() - left); };
  return std::max(0.0F, std::lerp(along(top), along(top + 1), cell.imag() - top));
}

float FaultMap::peak() const {
  double most = 0;
  if (!values.empty()) {
    cv::minMaxLoc(values, nullptr, &most);
  }
  return static_cast<float>(std::max(0.0, most));
}

Blot take_blot(FaultMap& map, float rim) {
  auto& [values, first, spacing] = map;
  cv::Point top;
  cv::minMaxLoc(values, nullptr, nullptr, nullptr, &top);
  Blot blot{first + spacing * Point(top.x, top.y), values(top), {cv::Mat1f::zeros(values.size()), first, spacing}};
  cv::Mat1b inside = cv::Mat1b::zeros(values.rows + 2, values.cols + 2);
  cv::floodFill(values, inside, top, 0, nullptr, (1 - rim) * blot.height, 0,
                4 | cv::FLOODFILL_FIXED_RANGE | cv::FLOODFILL_MASK_ONLY);
  inside = inside(cv::Rect({1, 1}, values.size()));
  cv::Mat(values / blot.height).copyTo(blot.shares.values, inside);
  values.setTo(0, inside);
  return blot;
}

std::vector<Point> FaultMap::outline() const {
  std::vector<cv::Point> cells;
  cv::findNonZero(values != 0, cells);
  std::vector<cv::Point2f> corners;
  for (const cv::Point2f cell : cells) {
    for (const float down : {-0.5F, 0.5F}) {
      corners.insert(corners.end(), {cell + cv::Point2f(-0.5F, down), cell + cv::Point2f(0.5F, down)});
    }
  }
  std::vector<cv::Point2f> hull;
  cv::convexHull(corners, hull);
  return each_of(hull, [&](cv::Point2f at) { return first + spacing * Point(at.x, at.y); });
}

}  // namespace vantage
