#include "protocol.h"

#include <algorithm>
#include <sstream>

#include "vantage/core/angles.h"
#include "vantage/core/error.h"
#include "vantage/core/random.h"
#include "vantage/core/text.h"
#include "vantage/io/settings/yaml.h"
#include "vantage/pipeline/analyse.h"
#include "vantage/pipeline/truth.h"

namespace vantage {
namespace {

Variant changed(const Config& config, const std::string& change, const std::filesystem::path& paper_config) {
  const size_t colon = change.find(": ");
  if (colon == std::string::npos) {
    throw InputError("coil.changes: " + in_quotes(change) + " is not like 'name: key=value key=value'");
  }
  Variant variant{change.substr(0, colon), change.substr(colon + 2), config};
  const Schema schema = schema_of(variant.config);
  std::istringstream assignments(variant.settings);
  for (std::string assignment; assignments >> assignment;) {
    if (assignment == paper_config.filename()) {
      load_yaml(schema, paper_config);
      variant.follows_paper = true;
    } else {
      assign_setting(schema, assignment, "coil.changes");
    }
  }
  return variant;
}

void score_trial(CoilTrial& trial, const std::vector<ImageFile>& views) {
  compare_with_truth(trial.result, truth_in_names(views));
  trial.placed = static_cast<int>(placed_views(trial.result).size());
  if (const std::optional<TruthError>& error = trial.result.truth_error) {
    trial.in_order = static_cast<int>(std::lround(error->share_in_order * trial.placed));
    trial.mean_degrees = error->mean_degrees;
  }
}

}  // namespace

std::vector<Variant> variants_of(const Config& config, const CoilOptions& coil,
                                 const std::filesystem::path& paper_config) {
  std::vector<Variant> variants{changed(config, "visibility alone: " + paper_config.filename().string(), paper_config),
                                {"default", "", config}};
  for (const std::string& change : coil.changes) {
    variants.push_back(changed(config, change, paper_config));
  }
  return variants;
}

CoilTrial run_protocol(const std::vector<ImageFile>& files, int object, const Config& config, const CoilOptions& coil) {
  std::vector<ImageFile> views = pick_views(files, object, config.capture.every);
  const std::vector<ImageFile> training = pick_views(views, object, coil.training_every);
  // Views that land in one cell keep the order that they came in, which must not be the true one.
  std::shuffle(views.begin(), views.end(), Random(config.seed, object).engine());
  CoilTrial trial;
  trial.views = static_cast<int>(views.size());
  try {
    trial.result = place_images(analyse_capture(training, config).model, views);
  } catch (const InputError& error) {
    trial.refusal = error.what();
    return trial;
  }
  score_trial(trial, views);
  trial.flags = count_flags(trial.result);
  return trial;
}

CoilTrial shuffled_trial(const std::vector<ImageFile>& files, int object, const Config& config, int draw) {
  std::vector<ImageFile> views = pick_views(files, object, config.capture.every);
  std::shuffle(views.begin(), views.end(), Random(config.seed + 1 + draw, object).engine());
  CoilTrial trial;
  trial.views = static_cast<int>(views.size());
  for (int rank = 0; rank < trial.views; ++rank) {
    ViewResult& view = trial.result.views.emplace_back();
    view.image = views[rank].name;
    view.viewpoint = {std::cos(kTurn * rank / trial.views), std::sin(kTurn * rank / trial.views), 0};
  }
  score_trial(trial, views);
  trial.result = {};
  return trial;
}

}  // namespace vantage
