#include "marks.h"

#include <opencv2/imgproc.hpp>

namespace vantage {

void draw_mark(cv::Mat& picture, cv::Point at, std::optional<ErrorKind> kind) {
  // Okabe and Ito's vermilion, reddish purple and sky blue.
  const std::array<cv::Scalar, 3> colours{{{0, 94, 213}, {167, 121, 204}, {233, 180, 86}}};
  for (const bool edge : {true, false}) {
    const cv::Scalar colour = edge ? cv::Scalar() : kind ? colours.at(static_cast<int>(*kind)) : cv::Scalar::all(255);
    const int width = edge ? 4 : 2;
    if (kind.value_or(ErrorKind::kMissed) == ErrorKind::kMissed) {
      cv::circle(picture, at, kMarkRadius, colour, width, cv::LINE_AA);
    } else {
      cv::drawMarker(picture, at, colour, cv::MARKER_TILTED_CROSS, 3 * kMarkRadius / 2, width, cv::LINE_AA);
    }
  }
}

void draw_label(cv::Mat& picture, cv::Point at, const std::string& text) {
  for (const bool edge : {true, false}) {
    cv::putText(picture, text, at, cv::FONT_HERSHEY_SIMPLEX, 0.55, cv::Scalar::all(edge ? 0 : 255), edge ? 4 : 1,
                cv::LINE_AA);
  }
}

}  // namespace vantage
