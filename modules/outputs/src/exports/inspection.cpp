#include "vantage/outputs/exports/inspection.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

#include "marks.h"
#include "vantage/core/error.h"
#include "vantage/core/parallel.h"
#include "vantage/images/encode.h"
#include "vantage/outputs/exports/originals.h"
#include "vantage/results/errors.h"
#include "vantage/results/text.h"

namespace vantage {
namespace {

/// Marks and numbers can be read at this size, whatever the original's.
constexpr int kAnnotatedSide = 1200;

int find_feature(const Result& result, const std::string& name) {
  const auto found = std::ranges::find(result.features, name, &FeatureResult::name);
  if (found == result.features.end()) {
    throw InputError(fmt::format("the result has no feature named {}; give a name from its features.csv", name));
  }
  return static_cast<int>(found - result.features.begin());
}

/// As in the report: a yellow line, edged in black.
void outline_defect(cv::Mat& picture, const Defect& defect, double scale) {
  std::vector<cv::Point> corners;
  for (const ImagePoint& corner : defect.outline) {
    corners.emplace_back(cv::Point2d(corner.x, corner.y) * scale);
  }
  if (!corners.empty()) {
    cv::polylines(picture, corners, true, cv::Scalar(), 8, cv::LINE_AA);
    cv::polylines(picture, corners, true, cv::Scalar(66, 228, 240), 4, cv::LINE_AA);
  }
}

}  // namespace

std::vector<ListedDefect> matching_defects(const Result& result, const ErrorFilter& filter) {
  const int view = filter.image.empty() ? -1 : find_view(result, filter.image);
  std::vector<ListedDefect> defects = listed_defects(result);
  std::erase_if(defects, [&](const ListedDefect& listed) {
    return (view >= 0 && listed.view != view) || !filter.feature.empty() || !filter.kind.empty();
  });
  return defects;
}

std::string defect_table(const Result& result, std::span<const ListedDefect> defects) {
  constexpr std::string_view kRow = "{:>7}  {:<14}  {:>6}  {:>6}  {:>6}  {:>6}  {}\n";
  std::string table = fmt::format(kRow, "score", "defect", "left", "top", "right", "bottom", "image");
  for (const auto& [view, defect] : defects) {
    const cv::Rect box = bounds_of(*defect);
    table += fmt::format(kRow, fmt::format("{:.2f}", defect->score), defect_kind_name(defect->kind), box.x, box.y,
                         box.br().x, box.br().y, printable(result.views[view].image));
  }
  return table;
}

std::vector<Inconsistency> matching_errors(const Result& result, const ErrorFilter& filter) {
  const int view = filter.image.empty() ? -1 : find_view(result, filter.image);
  const int feature = filter.feature.empty() ? -1 : find_feature(result, filter.feature);
  if (!filter.kind.empty() &&
      std::ranges::none_of(kErrorKinds, [&](ErrorKind kind) { return filter.kind == error_kind_name(kind); })) {
    throw InputError(fmt::format("an error's kind is spurious, misplaced or missed, not {}", filter.kind));
  }
  std::vector<Inconsistency> errors;
  std::ranges::copy_if(result.errors, std::back_inserter(errors), [&](const Inconsistency& error) {
    return (view < 0 || error.view == view) && (feature < 0 || error.feature == feature) &&
           (filter.kind.empty() || filter.kind == error_kind_name(error.kind));
  });
  return errors;
}

std::string error_table(const Result& result, std::span<const Inconsistency> errors) {
  constexpr std::string_view kRow = "{:>4}  {:>5}  {:<9}  {:>6}  {:>6}  {:<8}  {}\n";
  std::string table = fmt::format(kRow, "#", "score", "kind", "x", "y", "feature", "image");
  for (int number = 0; const Inconsistency& error : errors) {
    const std::string_view nearest = nearest_sighting(result, error);
    table +=
        fmt::format(kRow, ++number, fmt::format("{:.2f}", error.score), error_kind_name(error.kind),
                    std::lround(error.at.x), std::lround(error.at.y), printable(result.features[error.feature].name),
                    printable(fmt::format("{}: {}{}{}", result.views[error.view].image, reason_for(result, error),
                                          nearest.empty() ? "" : "; nearest true sighting in ", nearest)));
  }
  return table;
}

int write_annotated(OutputFolder& folder, const Result& result, std::span<const Inconsistency> errors,
                    std::span<const ListedDefect> defects) {
  // The worst error comes last in each list, and so lies on top.
  std::map<int, std::vector<int>> rows_by_view;
  for (int row = static_cast<int>(errors.size()) - 1; row >= 0; --row) {
    rows_by_view[errors[row].view].push_back(row);
  }
  for (const ListedDefect& listed : defects) {
    rows_by_view.try_emplace(listed.view);
  }
  const std::vector<std::pair<int, std::vector<int>>> groups(rows_by_view.begin(), rows_by_view.end());
  parallel_for(static_cast<int>(groups.size()), [&](int i) {
    const ViewResult& view = result.views[groups[i].first];
    cv::Mat picture = load_unmasked_original(result, view, kAnnotatedSide).pixels;
    const double scale = static_cast<double>(kAnnotatedSide) / std::max(view.width, view.height);
    cv::resize(picture, picture, {cvCeil(view.width * scale), cvCeil(view.height * scale)});
    for (const ListedDefect& listed : defects) {
      if (listed.view == groups[i].first) {
        outline_defect(picture, *listed.defect, scale);
      }
    }
    for (const int row : groups[i].second) {
      const cv::Point at = cv::Point2d(errors[row].at.x, errors[row].at.y) * scale;
      draw_mark(picture, at, errors[row].kind);
      draw_label(picture, at + cv::Point(kMarkRadius + 5, -4), std::to_string(row + 1));
    }
    folder.write(view.image + ".jpg", encode_jpeg(picture));
  });
  return static_cast<int>(groups.size());
}

}  // namespace vantage
