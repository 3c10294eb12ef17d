#include "vantage/results/read.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <unordered_map>

#include "vantage/core/sequences.h"
#include "vantage/core/text.h"
#include "vantage/io/files.h"
#include "vantage/io/json.h"
#include "vantage/io/table_reader.h"
#include "vantage/results/defects.h"
#include "vantage/results/errors.h"

namespace vantage {
namespace {

using IndexByName = std::unordered_map<std::string, int>;

template <typename Item>
IndexByName index_by_name(const std::vector<Item>& items, std::string Item::*name) {
  IndexByName indices;
  for (int i = 0; const Item& item : items) {
    indices.emplace(item.*name, i++);
  }
  return indices;
}

/// The current row of one of a result's tables, by column name.
class ResultTable {
 public:
  ResultTable(const std::filesystem::path& file, std::initializer_list<const char*> required) : reader_(file) {
    for (const char* name : required) {
      if (column(name) < 0) {
        throw InputError(fmt::format("{} has no column named {}", reader_.name(), name));
      }
    }
  }

  bool next() { return (row_ = reader_.next()) != nullptr; }
  std::string text(std::string_view name) { return std::string(column(name) < 0 ? "" : row_->text(column(name))); }
  double number(std::string_view name) { return reader_.number(column(name)); }
  std::array<double, 3> vector() { return {number("x"), number("y"), number("z")}; }
  ImagePoint point(std::string_view x, std::string_view y) {
    return {static_cast<float>(number(x)), static_cast<float>(number(y))};
  }
  std::optional<double> optional(std::string_view name) {
    return text(name).empty() ? std::nullopt : std::optional(number(name));
  }
  int whole(std::string_view name) { return static_cast<int>(std::clamp(optional(name).value_or(0), 0.0, 1e9)); }

  /// One of the program's own words, which a spreadsheet may have capitalised.
  std::string word(std::string_view name) {
    std::string word = to_lower(text(name));
    if (word.empty() || word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
      throw reader_.error(column(name), fmt::format("{} is no {}", in_quotes(text(name)), name));
    }
    return word;
  }

  int index_in(const IndexByName& indices, std::string_view name) {
    const auto found = indices.find(text(name));
    if (found == indices.end()) {
      throw reader_.error(column(name), fmt::format("the result has no such {}", name));
    }
    return found->second;
  }

 private:
  int column(std::string_view name) {
    const auto [known, fresh] = columns_.try_emplace(name);
    if (fresh) {
      known->second = reader_.find_column(name).value_or(-1);
    }
    return known->second;
  }

  TableReader reader_;
  const TableRow* row_ = nullptr;
  std::unordered_map<std::string_view, int> columns_;  ///< The keys are literals.
};

ViewResult view_in_row(ResultTable& table) {
  ViewResult view;
  view.image = table.text("image");
  view.status = table.word("status");
  view.detail = table.text("detail");
  view.true_angle = table.optional("true_angle");
  if (const std::optional<double> seconds = table.optional("seconds")) {
    view.source.frame = {.seconds = *seconds};
  }
  view.width = table.whole("width");
  view.height = table.whole("height");
  if (view.placed()) {
    view.angle = table.number("angle");
    view.viewpoint = table.vector();
    view.cell = table.whole("cell");
    view.confidence = table.optional("confidence").value_or(0);
    view.error_score = table.optional("error_score").value_or(0);
    view.roll = table.optional("roll").value_or(0);
    view.uncertainty = table.optional("uncertainty").value_or(0);
    view.row = table.whole("row");
    view.checked = table.text("check") != "unchecked";
    view.reference = table.text("reference");
    view.training = table.whole("training") != 0;
  }
  return view;
}

/// By rank, even if the table was sorted some other way in a spreadsheet.
std::vector<ViewResult> read_view_rows(const std::filesystem::path& file) {
  struct Row {
    ViewResult view;
    double rank = 0;
    std::string original;
  };
  std::vector<Row> rows;
  for (ResultTable table(file, {"image", "status", "rank", "angle", "x", "y", "z"}); table.next();) {
    ViewResult view = view_in_row(table);
    const double rank = view.placed() ? table.number("rank") : HUGE_VAL;
    rows.push_back({std::move(view), rank, table.text("duplicate_of")});
  }
  std::ranges::stable_sort(rows, {}, &Row::rank);
  std::vector<ViewResult> views = each_of(rows, &Row::view);
  const IndexByName indices = index_by_name(views, &ViewResult::image);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto original = indices.find(rows[i].original);
    views[i].duplicate_of = original == indices.end() ? -1 : original->second;
  }
  return views;
}

Verdict verdict_named(const std::string& name) {
  for (const Verdict known : {Verdict::kReliable, Verdict::kAmbiguous}) {
    if (name == verdict_name(known)) {
      return known;
    }
  }
  return Verdict::kFailed;
}

void read_defect_rows(const std::filesystem::path& file, Result& result) {
  const IndexByName views = index_by_name(result.views, &ViewResult::image);
  IndexByName kinds;
  for (int kind = 0; kind < kDefectKinds; ++kind) {
    kinds[defect_kind_name(static_cast<DefectKind>(kind))] = kind;
  }
  for (ResultTable table(file, {"image", "kind", "score", "outline"}); table.next();) {
    Defect defect{static_cast<DefectKind>(table.index_in(kinds, "kind")), table.number("score"), {}};
    std::istringstream outline(table.text("outline"));
    for (ImagePoint corner; outline >> corner.x >> corner.y;) {
      defect.outline.push_back(corner);
    }
    result.views[table.index_in(views, "image")].defects.push_back(std::move(defect));
  }
}

/// Rows that were deleted from views.csv are passed over.
void read_original_rows(const std::filesystem::path& file, Result& result) {
  const IndexByName views = index_by_name(result.views, &ViewResult::image);
  for (ResultTable table(file, {"image", "fingerprint", "mask", "mask_fingerprint"}); table.next();) {
    if (const auto found = views.find(table.text("image")); found != views.end()) {
      ViewResult& view = result.views[found->second];
      view.fingerprint = table.text("fingerprint");
      view.mask_fingerprint = table.text("mask_fingerprint");
      view.source.mask = table.text("mask").empty() ? "" : result.image_folder / table.text("mask");
    }
  }
}

std::string image_folder_in(const Json& summary) {
  const auto bytes = summary.value("image_folder_bytes", std::vector<std::uint8_t>());
  return bytes.empty() ? summary.value("image_folder", "") : std::string(bytes.begin(), bytes.end());
}

void take_summary(const Json& summary, Result& result) {
  result.from_place = summary.contains("check");
  result.verdict = verdict_named(summary.at("verdict"));
  result.on_sphere = summary.at("space") == "sphere";
  result.closed = summary.at("closed");
  result.coverage = summary.value("coverage_degrees", result.coverage);
  set_image_source(result, image_folder_in(summary));
  if (summary.contains("white")) {
    for (ViewResult& view : result.views) {
      view.source.white = {summary["white"].at("sixteen_bits"), summary["white"].at("floats")};
    }
  }
  if (summary.contains("truth")) {
    result.truth_error = {summary["truth"].at("mean_degrees"), summary["truth"].at("share_in_order")};
  }
  // By the names as JSON has them, which differ from those that are not UTF-8.
  IndexByName indices;
  for (int i = 0; const ViewResult& view : result.views) {
    indices.emplace(json_text(view.image), i++);
  }
  for (const Json& listed : summary.at("reasons")) {
    Reason& reason = result.reasons.emplace_back(Reason{listed.at("code"), listed.at("text"), {}});
    reason.allows = verdict_named(listed.value("allows", verdict_name(result.verdict)));
    for (const Json& image : listed.value("images", Json::array())) {
      if (const auto found = indices.find(json_text(image)); found != indices.end()) {
        reason.views.push_back(found->second);
      }
    }
  }
  const Json times = summary.value("seconds", Json::object());
  for (const auto& [stage, seconds] : times.items()) {
    result.times.push_back({stage, seconds});
  }
}

}  // namespace

Result read_result(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "summary.json";
  if (!std::filesystem::exists(file)) {
    throw InputError(fmt::format("{} is not a result of `vantage run`: it has no summary.json", folder.string()));
  }
  Result result;
  result.views = read_view_rows(folder / "views.csv");
  // Release 1.0.0 wrote no such table.
  if (std::filesystem::exists(folder / "defects.csv")) {
    read_defect_rows(folder / "defects.csv", result);
  }
  const auto shallow = [&](int depth, Json::parse_event_t, const Json&) {
    constexpr int kDeepest = 16;
    return depth <= kDeepest ? true : throw InputError(file.string() + " is damaged: it is nested too deeply");
  };
  try {
    take_summary(Json::parse(read_file(file), shallow), result);
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{} is damaged: {}", file.string(), error.what()));
  }
  // A result of release 1.0.0 has no fingerprints.
  if (std::filesystem::exists(folder / "originals.csv")) {
    read_original_rows(folder / "originals.csv", result);
  }
  return result;
}

void read_result_features(const std::filesystem::path& folder, Result& result) {
  for (ResultTable table(folder / "features.csv", {"feature", "x", "y", "z", "threshold"}); table.next();) {
    result.features.push_back({table.text("feature"), table.vector(), table.number("threshold"), {}});
  }
}

void read_result_errors(const std::filesystem::path& folder, Result& result) {
  const IndexByName views = index_by_name(result.views, &ViewResult::image);
  const IndexByName features = index_by_name(result.features, &FeatureResult::name);
  IndexByName kinds;
  for (const ErrorKind kind : kErrorKinds) {
    kinds[error_kind_name(kind)] = static_cast<int>(kind);
  }
  IndexByName model_images;
  for (ResultTable table(folder / "errors.csv", {"image", "feature", "kind", "x", "y", "score"}); table.next();) {
    Inconsistency error{table.index_in(views, "image"), table.index_in(features, "feature"),
                        static_cast<ErrorKind>(table.index_in(kinds, "kind")), table.point("x", "y"),
                        table.number("score")};
    if (!table.text("expected_x").empty()) {
      error.expected = table.point("expected_x", "expected_y");
    }
    if (const std::string name = table.text("nearest"); !name.empty()) {
      error.nearest = model_images.try_emplace(name, model_images.size()).first->second;
      result.model_images.resize(model_images.size(), name);
    }
    result.errors.push_back(error);
  }
  std::ranges::stable_sort(result.errors, std::greater(), &Inconsistency::score);

  // Earlier releases wrote no such table.
  if (std::filesystem::exists(folder / "detections.csv")) {
    for (ResultTable table(folder / "detections.csv", {"image", "feature", "x", "y"}); table.next();) {
      result.features[table.index_in(features, "feature")].detections.push_back(
          {table.index_in(views, "image"), table.point("x", "y")});
    }
  }
}

}  // namespace vantage
