#include <algorithm>
#include <nlohmann/json.hpp>

#include "vantage/io/json.h"
#include "vantage/results/errors.h"
#include "vantage/results/write.h"

namespace vantage {
namespace {

Json reasons_json(const Result& result) {
  Json reasons = Json::array();
  for (const Reason& reason : result.reasons) {
    Json images = Json::array();
    for (const int view : reason.views) {
      images.push_back(result.views[view].image);
    }
    reasons.push_back(
        {{"code", reason.code}, {"text", reason.text}, {"allows", verdict_name(reason.allows)}, {"images", images}});
  }
  return reasons;
}

Json counts_json(const Result& result) {
  const std::span<const ViewResult> placed = placed_views(result);
  Json counts;
  counts["images"] = result.views.size();
  counts["placed"] = placed.size();
  counts["left_out"] = result.views.size() - placed.size();
  counts["duplicates"] = std::ranges::count_if(placed, [](const ViewResult& view) { return view.duplicate_of >= 0; });
  counts["flagged"] = std::ranges::count_if(placed, &ViewResult::flagged);
  counts["unchecked"] =
      std::ranges::count_if(placed, [](const ViewResult& view) { return !view.checked && !view.flagged(); });
  counts["features"] = result.features.size();
  for (const ErrorKind kind : kErrorKinds) {
    counts[error_kind_name(kind)] = std::ranges::count(result.errors, kind, &Inconsistency::kind);
  }
  return counts;
}

}  // namespace

void write_result_summary(OutputFolder& folder, const Result& result) {
  Json summary;
  if (result.from_place) {
    summary["check"] = std::ranges::all_of(result.views, &ViewResult::passed) ? "pass" : "fail";
  }
  summary["verdict"] = verdict_name(result.verdict);
  summary["reasons"] = reasons_json(result);
  summary["space"] = result.on_sphere ? "sphere" : "circle";
  summary["closed"] = result.closed;
  summary["coverage_degrees"] = result.coverage;
  if (!result.from_place) {
    summary["search_errors"] = result.search_errors;
  }
  summary["counts"] = counts_json(result);
  if (const auto& truth = result.truth_error) {
    summary["truth"] = {{"mean_degrees", truth->mean_degrees}, {"share_in_order", truth->share_in_order}};
  }
  const std::string images = std::filesystem::weakly_canonical(std::filesystem::current_path() / result.image_folder);
  summary["image_folder"] = images;
  // JSON's text is UTF-8, and a path need not be.
  if (Json::parse(json_text(images)) != images) {
    summary["image_folder_bytes"] = std::vector<std::uint8_t>(images.begin(), images.end());
  }
  const WhiteLevels white = result.views.empty() ? WhiteLevels() : result.views.front().source.white;
  if (white.sixteen_bits > 0 || white.floats > 0) {
    summary["white"] = {{"sixteen_bits", white.sixteen_bits}, {"floats", white.floats}};
  }
  summary["seconds"] = Json::object();
  for (const StageTime& time : result.times) {
    summary["seconds"][time.stage] = std::round(time.seconds * 1e4) / 1e4;
  }
  folder.write("summary.json", json_text(summary) + '\n');
}

}  // namespace vantage
