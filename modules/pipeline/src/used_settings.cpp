#include "used_settings.h"

#include <fmt/format.h>

#include <map>

#include "vantage/core/log.h"
#include "vantage/io/settings/schema.h"

namespace vantage {
namespace {

/// Values as YAML, by keys such as "order.unevenness".
using SettingValues = std::map<std::string, std::string>;
/// Whole keys, or sections such as "order.".
using KeyPrefixes = std::vector<std::string_view>;

SettingValues values_of(Config config) {
  const Schema schema = schema_of(config);
  SettingValues values;
  for (const Setting& setting : schema.settings()) {
    values[setting.key] = setting.show();
  }
  for (const Schema& section : schema.sections()) {
    for (const Setting& setting : section.settings()) {
      values[section.name() + "." + setting.key] = setting.show();
    }
  }
  return values;
}

bool is_among(std::string_view key, const KeyPrefixes& prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return key.starts_with(prefix); });
}

SettingValues changed_values(const Config& config) {
  SettingValues values = values_of(config);
  const SettingValues defaults = values_of({});
  std::erase_if(values, [&](const auto& entry) { return defaults.at(entry.first) == entry.second; });
  return values;
}

void warn_of(const SettingValues& ignored, std::string_view reason) {
  std::vector<std::string> keys;
  for (const auto& [key, value] : ignored) {
    keys.push_back(key);
  }
  if (!keys.empty()) {
    log_warning(fmt::format("{} {} ignored {}", fmt::join(keys, ", "), keys.size() == 1 ? "is" : "are", reason));
  }
}

SettingValues placing_values(Config config, const ObjectModel& model) {
  const bool tracks = model.words.vocabulary.words_are_points();
  const bool circle = model.visibility.space == Space::kCircle;
  config.capture.method = tracks ? Method::kTracks : Method::kWords;
  config.capture.space = circle ? SpaceChoice::kCircle : SpaceChoice::kSphere;
  config.features = model.feature_options;
  config.order = model.steps.weights;
  // The sign says whether the camera looks up or down, which is measured and not set.
  config.order.curl_weight = std::abs(config.order.curl_weight);

  KeyPrefixes used{"images",
                   "dataset",
                   "out",
                   "capture.masks",
                   "capture.objects",
                   "capture.every",
                   "capture.video_frames",
                   "capture.report",
                   "capture.method",
                   "capture.space",
                   "features.working_size",
                   "features.max_keypoints",
                   "features.contrast_threshold",
                   "features.edge_threshold",
                   "features.upright"};
  if (tracks && circle) {
    used.insert(used.end(), {"order.motion_weight", "order.curl_weight", "order.outline_weight", "order.colour_weight",
                             "order.detail_weight"});
  }
  SettingValues values = values_of(config);
  std::erase_if(values, [&](const auto& entry) { return !is_among(entry.first, used); });
  return values;
}

}  // namespace

void warn_of_ignored_settings(const Config& config) {
  const auto ignores = [changed = changed_values(config)](std::string_view choice, const KeyPrefixes& keys) {
    SettingValues ignored = changed;
    std::erase_if(ignored, [&](const auto& entry) { return !is_among(entry.first, keys); });
    warn_of(ignored, fmt::format("with {}", choice));
  };
  const bool tracks = config.capture.method == Method::kTracks;
  const bool sphere = config.capture.space == SpaceChoice::kSphere;
  if (tracks) {
    ignores("capture.method=tracks", {"capture.words", "capture.refit_arcs", "fit."});
    return;
  }
  ignores("capture.method=words",
          {"order.", "capture.max_features", "capture.measure_angles", "capture.cameras", "features.max_working_size"});
  if (sphere) {
    ignores("capture.space=sphere", {"capture.refit_arcs"});
  }
  if (config.capture.refit_arcs && !sphere) {
    ignores("capture.refit_arcs=true", {"fit."});
  } else if (config.fit.method == FitMethod::kPaper) {
    ignores("fit.method=paper", {"fit.effort", "fit.average"});
  } else {
    ignores("fit.method=default", {"fit.max_rounds", "fit.perceptron_epochs", "fit.viewpoint_samples"});
  }
}

void warn_of_ignored_settings(const Config& config, const ObjectModel& model) {
  const SettingValues used = placing_values(config, model);
  SettingValues ignored = changed_values(config);
  std::erase_if(ignored,
                [&](const auto& entry) { return used.contains(entry.first) && used.at(entry.first) == entry.second; });
  warn_of(ignored, "by `place`, which follows the model");
}

std::string placing_settings_text(const Config& config, const ObjectModel& model) {
  std::string text =
      "# The settings that `place` used. All but the choice of images and outputs come from the model.\n";
  std::string open_section;
  for (const auto& [key, value] : placing_values(config, model)) {
    const size_t dot = key.find('.');
    if (dot == std::string::npos) {
      text += fmt::format("{}: {}\n", key, value);
      continue;
    }
    if (key.substr(0, dot) != open_section) {
      open_section = key.substr(0, dot);
      text += open_section + ":\n";
    }
    text += fmt::format("  {}: {}\n", key.substr(dot + 1), value);
  }
  return text;
}

}  // namespace vantage
