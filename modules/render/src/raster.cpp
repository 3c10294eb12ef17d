#include "raster.h"

#include <algorithm>

namespace vantage {

void draw_triangle(cv::Mat& surface, const Corner& a, const Corner& b, const Corner& c) {
  const cv::Point2f ab = b.at - a.at;
  const cv::Point2f ac = c.at - a.at;
  const auto area = static_cast<float>(ab.cross(ac));
  if (std::abs(area) < 1e-4F) {
    return;
  }
  // Dotted with a pixel's offset from a, these give the barycentric weights of b and c.
  const cv::Point2f towards_b = cv::Point2f(ac.y, -ac.x) / area;
  const cv::Point2f towards_c = cv::Point2f(-ab.y, ab.x) / area;
  const cv::Vec4f change_to_b = b.over_depth - a.over_depth;
  const cv::Vec4f change_to_c = c.over_depth - a.over_depth;
  const auto [left, right] = std::minmax({a.at.x, b.at.x, c.at.x});
  const auto [top, bottom] = std::minmax({a.at.y, b.at.y, c.at.y});
  const int last_x = std::min(cvFloor(right), surface.cols - 1);
  const int last_y = std::min(cvFloor(bottom), surface.rows - 1);
  constexpr float kOverlap = 1e-4F;  // Rounding must not open cracks between neighbours.
  for (int y = std::max(cvCeil(top), 0); y <= last_y; ++y) {
    auto* row = surface.ptr<cv::Vec4f>(y);
    for (int x = std::max(cvCeil(left), 0); x <= last_x; ++x) {
      const cv::Point2f offset = cv::Point2f(cv::Point(x, y)) - a.at;
      const float of_b = towards_b.dot(offset);
      const float of_c = towards_c.dot(offset);
      if (std::min({of_b, of_c, 1 - of_b - of_c}) >= -kOverlap) {
        const cv::Vec4f here = a.over_depth + of_b * change_to_b + of_c * change_to_c;
        if (here[0] > row[x][0]) {
          row[x] = here;
        }
      }
    }
  }
}

}  // namespace vantage
