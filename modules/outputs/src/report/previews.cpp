#include "previews.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "vantage/core/parallel.h"
#include "vantage/images/encode.h"
#include "vantage/images/load.h"

namespace vantage {
namespace {

// These budgets keep the page of 72 views under 5 MB, and that of thousands within what a browser handles at once.
constexpr double kPreviewPixels = 12e6;
constexpr double kSmallestPreview = 72;  ///< Pixels on the longer side.
constexpr double kLargestPreview = 800;
constexpr int kPreviewQuality = 80;
constexpr std::size_t kMostSharpDefects = 6;

double preview_side(const Result& result) {
  const auto count = static_cast<double>(std::max<std::size_t>(result.views.size(), 1));
  return std::clamp(std::sqrt(kPreviewPixels / count), kSmallestPreview, kLargestPreview);
}

std::string reduced_jpeg(cv::Mat picture, double side) {
  if (picture.empty()) {
    return {};
  }
  // A slight reduction would cost more time than it saves bytes.
  if (const double scale = side / std::max(picture.cols, picture.rows); scale < 0.8) {
    const cv::Size size(cvCeil(picture.cols * scale), cvCeil(picture.rows * scale));
    cv::resize(picture, picture, size, 0, 0, scale < 0.4 ? cv::INTER_AREA : cv::INTER_LINEAR);
  }
  return encode_jpeg(picture, kPreviewQuality);
}

/// The preview's part of the original, with about `side` pixels or all that it has.
cv::Mat sharp_preview(const ViewResult& view, double side) {
  constexpr int kQuickFrameSide = 1280;  // A larger frame would need its video decoded again.
  const cv::Rect2f& box = view.preview_box;
  const int wanted = cvRound(0.75 * side * std::max(view.width, view.height) / std::max(box.width, box.height));
  const LoadedImage image = load_image(view.source, view.source.frame ? std::min(wanted, kQuickFrameSide) : wanted);
  if (!image.ok()) {
    return view.preview;
  }
  const float scale = static_cast<float>(image.pixels.cols) / static_cast<float>(image.original.width);
  // This repeats the border under a close-up's box that reaches past it. On whole pixels it does not blur.
  const cv::Rect whole = {cv::Point(box.tl() * scale), cv::Size(cvCeil(box.width * scale), cvCeil(box.height * scale))};
  cv::Mat part;
  cv::getRectSubPix(image.pixels, whole.size(), cv::Point2f(whole.tl() + whole.br() - cv::Point(1, 1)) / 2, part);
  return part;
}

/// The worst flagged views or, if there are none, the one on which the page opens.
std::vector<int> views_to_sharpen(const Result& result) {
  std::vector<int> views;
  for (int view = 0; view < std::ssize(placed_views(result)); ++view) {
    if (result.views[view].flagged()) {
      views.push_back(view);
    }
  }
  std::ranges::stable_sort(views, std::greater(), [&](int view) { return result.views[view].error_score; });
  views.resize(std::clamp<std::size_t>(views.size(), 1, kMostSharpDefects));
  return views;
}

}  // namespace

std::vector<std::string> preview_files(const Result& result) {
  const std::vector<int> sharp = views_to_sharpen(result);
  return parallel_map(static_cast<int>(result.views.size()), [&](int i) {
    const ViewResult& view = result.views[i];
    const bool matters = std::ranges::count(sharp, i) > 0;
    const double side = matters ? kLargestPreview : preview_side(result);
    // The page can link to no file of a video's frame, and the frame is in memory already.
    const bool sharpen = (matters || view.source.frame) && view.placed();
    return reduced_jpeg(sharpen ? sharp_preview(view, side) : view.preview, side);
  });
}

std::string small_preview_file(const Result& result, const cv::Mat& preview) {
  return reduced_jpeg(preview, preview_side(result));
}

}  // namespace vantage
