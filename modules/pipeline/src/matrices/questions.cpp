#include "vantage/pipeline/matrices/questions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "printed_degrees.h"
#include "vantage/core/error.h"
#include "vantage/core/sequences.h"
#include "vantage/core/text.h"
#include "vantage/io/csv_writer.h"
#include "vantage/results/read.h"
#include "vantage/visibility/inference.h"

namespace vantage {
namespace {

constexpr std::array kRegionColumns{"angle", "elevation", "radius", "x", "y", "z"};

CsvWriter& add_region(CsvWriter& table, const Region& region) {
  table.cell(printed_azimuth(azimuth_of(region.centre)));
  table.cell(printed_degrees(std::asin(std::clamp(region.centre.z(), -1.0, 1.0))));
  return table.cell(printed_degrees(region.radius)).cells(region.centre);
}

/// The test v . normal > threshold holds for a normal of any length, but angles need a unit one.
HalfSpace half_space_of(const FeatureResult& feature) {
  const Eigen::Vector3d normal(feature.normal.data());
  const double length = normal.norm();
  if (!std::isnormal(length)) {
    return feature.threshold < 0 ? HalfSpace::everywhere() : HalfSpace::nowhere();
  }
  return std::abs(length - 1) < 1e-12 ? HalfSpace{normal, feature.threshold}
                                      : HalfSpace{normal / length, feature.threshold / length};
}

int index_of(const std::vector<std::string>& names, std::string_view name, const char* kind,
             const std::string& folder) {
  if (const auto count = std::ranges::count(names, name); count != 1) {
    throw InputError(
        fmt::format("{} has {} {} named {}", folder, count == 0 ? "no" : "more than one", kind, in_quotes(name)));
  }
  return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

}  // namespace

SavedArrangement::SavedArrangement(const std::filesystem::path& folder) : folder_(folder.string()) {
  if (!std::filesystem::exists(folder / "features.csv")) {
    throw InputError(folder_ +
                     " holds no model: it has no features.csv, which `fit`, `run` and a `check` that says yes write");
  }
  Result result = read_result(folder);
  read_result_features(folder, result);
  model_.space = result.on_sphere ? Space::kSphere : Space::kCircle;
  for (const ViewResult& view : placed_views(result)) {
    views_.push_back(view.image);
    model_.viewpoints.emplace_back(view.viewpoint.data());
  }
  for (const FeatureResult& feature : result.features) {
    features_.push_back(feature.name);
    model_.features.push_back(half_space_of(feature));
  }
}

Viewpoint SavedArrangement::viewpoint_of(std::string_view view) const {
  return model_.viewpoints[index_of(views_, view, "placed view", folder_)];
}

Viewpoint SavedArrangement::viewpoint_at_degrees(double angle, double elevation) const {
  if (model_.space == Space::kCircle && elevation != 0) {
    throw InputError(folder_ + " is a model on the circle, so it knows no elevation but 0");
  }
  if (std::abs(elevation) > 90) {
    throw InputError("the elevation must be from -90 to 90 degrees");
  }
  return viewpoint_at(to_radians(angle), to_radians(elevation));
}

/// A name may itself hold commas, so the longest name that the rest of the list starts with is taken.
std::vector<int> SavedArrangement::find_features(std::string_view list) const {
  std::vector<int> found;
  while (!list.empty()) {
    std::string_view name = list.substr(0, list.find(','));
    for (const std::string& known : features_) {
      if (known.size() > name.size() && list.starts_with(known) &&
          (known.size() == list.size() || list[known.size()] == ',')) {
        name = known;
      }
    }
    found.push_back(index_of(features_, name, "feature", folder_));
    list.remove_prefix(std::min(list.size(), list.find_first_not_of(", ", name.size())));
  }
  return found;
}

bool SavedArrangement::write_together(std::ostream& out, std::string_view shown, std::string_view hidden) const {
  std::vector<HalfSpace> wanted;
  for (const int j : find_features(shown)) {
    wanted.push_back(model_.features[j]);
  }
  for (const int j : find_features(hidden)) {
    wanted.push_back(complement(model_.features[j]));
  }
  if (wanted.empty()) {
    throw InputError("name at least one feature");
  }
  const std::vector<Region> regions = common_regions(model_.space, wanted);
  CsvWriter table(out);
  table.cells(kRegionColumns).end_row();
  for (const Region& region : regions) {
    add_region(table, region).end_row();
  }
  return !regions.empty();
}

void SavedArrangement::write_visible(std::ostream& out, const Viewpoint& viewpoint) const {
  CsvWriter table(out);
  table.row("feature", "margin");
  for (const int j : visible_features(model_.features, viewpoint)) {
    table.row(features_[j], printed_degrees(model_.features[j].depth(viewpoint)));
  }
}

void SavedArrangement::write_cells(std::ostream& out, std::string_view list) const {
  const std::vector<int> chosen = list.empty() ? all_indices(static_cast<int>(features_.size())) : find_features(list);
  std::vector<HalfSpace> features = each_of(chosen, [&](int j) { return model_.features[j]; });
  const std::vector<CellPart> parts = list_cells(model_.space, features);
  CsvWriter table(out);
  table.cell("cell").cells(kRegionColumns).row("count", "features");
  for (const CellPart& part : parts) {
    const std::vector<int> visible = visible_features(features, part.region.centre);
    std::string names;
    for (const int k : visible) {
      names.append(names.empty() ? "" : ",").append(features_[chosen[k]]);
    }
    add_region(table.cell(part.cell), part.region).row(visible.size(), names);
  }
}

}  // namespace vantage
