#include "vantage/outputs/exports/error_sheet.h"

#include <fmt/core.h>

#include <map>
#include <opencv2/imgproc.hpp>

#include "marks.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/outputs/exports/originals.h"
#include "vantage/results/errors.h"

namespace vantage {
namespace {

constexpr int kPatchSide = 180;
constexpr int kPatchPitch = kPatchSide + 3;
constexpr int kSightingsPerRow = 3;
constexpr int kRowsPerColumn = 10;
constexpr int kColumnWidth = (1 + kSightingsPerRow) * kPatchPitch + 20;

/// One square of the sheet.
struct SheetPatch {
  cv::Point corner;
  ImagePoint at;
  float span = 0;  ///< Pixels of the original.
  const Inconsistency* error = nullptr;
  std::string label;
};

void draw_patch(cv::Mat tile, const cv::Mat& picture, const ViewResult& view, const SheetPatch& patch) {
  const auto point = [](ImagePoint at) { return std::complex<double>(at.x, at.y); };
  const bool misplaced = patch.error != nullptr && patch.error->kind == ErrorKind::kMisplaced;
  const std::complex<double> middle =
      misplaced ? (point(patch.at) + point(patch.error->expected)) / 2.0 : point(patch.at);
  // From the original to the tile, turned upright.
  const std::complex<double> spin = std::polar<double>(kPatchSide / patch.span, -kPi / 2 * std::round(view.roll / 90));
  const auto in_tile = [&](ImagePoint at) {
    const std::complex<double> moved = spin * (point(at) - middle);
    return cv::Point2d(moved.real() + kPatchSide / 2.0, moved.imag() + kPatchSide / 2.0);
  };
  const float pixel = static_cast<float>(view.width) / static_cast<float>(picture.cols);
  const cv::Point2d origin = in_tile({pixel / 2, pixel / 2});
  const std::complex<double> step = spin * static_cast<double>(pixel);
  cv::warpAffine(picture, tile, cv::Matx23d(step.real(), -step.imag(), origin.x, step.imag(), step.real(), origin.y),
                 tile.size(), cv::INTER_CUBIC);
  if (misplaced) {
    draw_mark(tile, in_tile(patch.error->expected), std::nullopt);
  }
  draw_mark(tile, in_tile(patch.at), patch.error == nullptr ? std::nullopt : std::optional(patch.error->kind));
  draw_label(tile, {4, 16}, patch.label);
}

}  // namespace

cv::Mat error_sheet(const Result& result, std::span<const Inconsistency> errors) {
  const int count = static_cast<int>(errors.size());
  std::map<int, std::vector<SheetPatch>> by_view;
  for (int row = 0; row < count; ++row) {
    const Inconsistency& error = errors[row];
    const ViewResult& view = result.views[error.view];
    // A wrong detection looks like the true ones, so it takes much of its surroundings to tell them apart.
    const auto side = static_cast<float>(std::max(view.width, view.height));
    const float apart = std::hypot(error.at.x - error.expected.x, error.at.y - error.expected.y);
    const float span =
        std::max({0.3F * side, std::min(side, 128.0F), error.kind == ErrorKind::kMisplaced ? 1.3F * apart : 0});
    cv::Point corner(row / kRowsPerColumn * kColumnWidth, row % kRowsPerColumn * kPatchPitch);
    by_view[error.view].push_back({corner, error.at, span, &error,
                                   fmt::format("{} {} {:.0f}", row + 1, error_kind_name(error.kind), view.angle)});
    for (const Detection& sighting : true_sightings(result, error, kSightingsPerRow)) {
      corner.x += kPatchPitch;
      by_view[sighting.view].push_back(
          {corner, sighting.at, span, nullptr, fmt::format("true {:.0f}", result.views[sighting.view].angle)});
    }
  }
  const cv::Mat sheet(std::min(count, kRowsPerColumn) * kPatchPitch,
                      (count + kRowsPerColumn - 1) / kRowsPerColumn * kColumnWidth, CV_8UC3, cv::Scalar::all(255));
  const std::vector<std::pair<int, std::vector<SheetPatch>>> groups(by_view.begin(), by_view.end());
  parallel_for(static_cast<int>(groups.size()), [&](int i) {
    const ViewResult& view = result.views[groups[i].first];
    const cv::Mat picture = load_unmasked_original(result, view, 3 * kPatchSide).pixels;
    for (const SheetPatch& patch : groups[i].second) {
      draw_patch(sheet(cv::Rect(patch.corner, cv::Size(kPatchSide, kPatchSide))), picture, view, patch);
    }
  });
  return sheet;
}

}  // namespace vantage
