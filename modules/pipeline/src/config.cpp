#include "vantage/pipeline/config.h"

#include "vantage/core/error.h"
#include "vantage/images/datasets/dataset.h"
#include "vantage/io/settings/yaml.h"

namespace vantage {
namespace {

void feature_keys(Schema& section, FeatureOptions& options) {
  section.add("working_size", options.working_size, {32, 2048},
              "The object's region is shrunk to the area of a square with this side, in pixels");
  section.add("max_working_size", options.max_working_size, {0, 2048},
              "The size of a closer look, taken if the camera moves or the first leaves doubt; 0 for none");
  section.add("max_keypoints", options.max_keypoints, {8, 4096},
              "The strongest keypoints kept per image; more in a closer look");
  section.add("contrast_threshold", options.contrast_threshold, {0, 1}, "SIFT's least contrast");
  section.add("edge_threshold", options.edge_threshold, {1, 1000}, "SIFT's largest ratio of curvatures");
  section.add("upright", options.upright,
              "Describe every keypoint as if it pointed up, for a camera that is never rolled");
  section.add("ignore_background", options.ignore_background,
              "Crop to what moves, and ignore texture that stands still");
}

void order_keys(Schema& section, OrderOptions& options) {
  section.add("motion_weight", options.motion_weight, {0, 100},
              "How much it counts that the near surface always moves the same way");
  section.add("curl_weight", options.curl_weight, {0, 100},
              "How much it counts that the picture always turns the same way");
  section.add("outline_weight", options.outline_weight, {0, 100}, "How much the outline counts");
  section.add("colour_weight", options.colour_weight, {0, 100}, "How much colour counts");
  section.add("detail_weight", options.detail_weight, {0, 100},
              "How much it counts that blocks of pixels are found again");
  section.add("unevenness", options.unevenness, {0, 1}, "The price of steps that are narrow and wide by turns");
  section.add("candidates", options.candidates, {3, 72}, "The least number of other views that each is matched with");
}

void capture_keys(Schema& schema, Config& config) {
  CaptureOptions& options = config.capture;
  Schema& section = schema.section("capture", "Which images `run` uses, and how");
  section.add("masks", options.masks, "A folder with NAME.png for each masked image, zero where it is to be ignored");
  section.add("objects", options.objects, {0, 1e6}, "The objects to take from a COIL-style folder; none means each");
  section.add("every", options.every, {1, 1e6}, "Take every n-th view");
  section.add("video_frames", options.video_frames, {4, 5000}, "The most frames to take from a video");
  section.add_choice("space", options.space,
                     {{"auto", SpaceChoice::kAuto}, {"circle", SpaceChoice::kCircle}, {"sphere", SpaceChoice::kSphere}},
                     "Where the viewpoints lie");
  section.add_choice("method", options.method, {{"tracks", Method::kTracks}, {"words", Method::kWords}},
                     "Features are tracked keypoints or, as in the paper, k-means words");
  section.add("words", options.words, {0, 4096},
              "The size of the k-means vocabulary; 0 for one word per three keypoints");
  section.add("refit_arcs", options.refit_arcs,
              "Order k-means words by moves that refit the arcs; if false, by the `fit` section's search");
  section.add("max_features", options.max_features, {10, 1e6}, "The most tracks that the model keeps");
  section.add("measure_angles", options.measure_angles,
              "Measure the steps from the tracks; if false, guess them from appearance");
  section.add("cameras", options.cameras, "Measure perspective cameras, where the images have the pixels for it");
  section.add("report", options.report, "Write report.html");
  feature_keys(schema.section("features", "Keypoints"), config.features);
  order_keys(schema.section("order", "The cost of a step from one view to the next; shared words count 1"),
             config.order);
}

void general_keys(Schema& schema, Config& config) {
  schema.add("images", config.images, "The folder of photographs");
  schema.add("dataset", config.dataset,
             "A pulled data set to read when no folder is named; see `vantage datasets list`");
  schema.add("out", config.out, "The folder for the results: new, empty or an earlier result");
  schema.add("seed", config.seed, "Starts every random choice, so that a run can be repeated");
}

void fit_keys(Schema& schema, Config& config) {
  Schema& fit = schema.section("fit", "Fitting a visibility model to a noisy sign matrix");
  fit.add_choice("method", config.fit.method, {{"default", FitMethod::kDefault}, {"paper", FitMethod::kPaper}},
                 "Posterior sampling from a spectral start, or the local search of section 5.1");
  fit.add("effort", config.fit.effort, {0.1, 100}, "Scales the default search's number of sweeps");
  fit.add("average", config.fit.average,
          "Aim at the noise-free matrix; if false, at the least Hamming distance to the input");
  fit.add("max_rounds", config.fit.max_rounds, {1, 10000}, "The most rounds of the paper's search");
  fit.add("perceptron_epochs", config.fit.perceptron_epochs, {1, 1000},
          "Its passes over the views, per feature and round");
  fit.add("viewpoint_samples", config.fit.viewpoint_samples, {1, 20000}, "Its random viewpoints per round");
}

}  // namespace

Schema schema_of(Config& config) {
  Schema schema;
  general_keys(schema, config);
  capture_keys(schema, config);
  fit_keys(schema, config);
  return schema;
}

Config read_config(const std::filesystem::path& file) {
  Config config;
  load_yaml(schema_of(config), file);
  return config;
}

std::filesystem::path image_folder(const Config& config) {
  if (config.images.empty() && config.dataset.empty()) {
    throw InputError("no images are named; give --images DIR");
  }
  return config.images.empty() ? dataset_folder(config.dataset) : config.images;
}

FitOptions seeded_fit(const Config& config) {
  FitOptions options = config.fit;
  options.seed = config.seed;
  return options;
}

std::string config_text(const Schema& schema) {
  return "# Vantage settings. A config of your own needs only the keys that it changes. Paths are relative to it.\n\n" +
         dump_yaml(schema);
}

std::string config_text(Config config) { return config_text(schema_of(config)); }

}  // namespace vantage
