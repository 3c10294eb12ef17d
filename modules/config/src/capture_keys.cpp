#include "sections.h"

namespace vantage {
namespace {

void feature_keys(Schema& section, FeatureOptions& options) {
  section.add("working_size", options.working_size, {32, 2048},
              "The object's region is shrunk to the area of a square with this side, in pixels");
  section.add("max_working_size", options.max_working_size, {0, 2048},
              "The size of a second attempt, made if the first leaves doubt; 0 for none");
  section.add("max_keypoints", options.max_keypoints, {8, 4096},
              "The strongest keypoints kept per image; more in a second attempt");
  section.add("contrast_threshold", options.contrast_threshold, {0, 1}, "SIFT's least contrast");
  section.add("edge_threshold", options.edge_threshold, {1, 1000}, "SIFT's largest ratio of curvatures");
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
  section.add("unevenness", options.unevenness, {0, 1}, "The price of steps that are narrow and wide by turns");
  section.add("candidates", options.candidates, {3, 72}, "The least number of other views that each is matched with");
}

}  // namespace

void capture_keys(Schema& schema, Config& config) {
  CaptureOptions& options = config.capture;
  Schema& section = schema.section("capture", "Which images `run` uses, and how");
  section.add("masks", options.masks, "A folder with NAME.png for each masked image, zero where it is to be ignored");
  section.add("objects", options.objects, {0, 1e6}, "The objects to take from a COIL-style folder; none means each");
  section.add("every", options.every, {1, 1e6}, "Take every n-th view");
  section.add_choice("space", options.space,
                     {{"auto", SpaceChoice::kAuto}, {"circle", SpaceChoice::kCircle}, {"sphere", SpaceChoice::kSphere}},
                     "Where the viewpoints lie");
  section.add_choice(
      "method", options.method, {{"tracks", Method::kTracks}, {"words", Method::kWords}},
      "Features are tracked keypoints or, as in the paper, k-means words fitted by the `fit` section's search");
  section.add("words", options.words, {2, 4096}, "The size of the k-means vocabulary");
  section.add("max_features", options.max_features, {10, 1e6}, "The most tracks that the model keeps");
  section.add("measure_angles", options.measure_angles,
              "Refine the angles from the tracks, and recognise part of a turn");
  section.add("report", options.report, "Write report.html");
  feature_keys(schema.section("features", "Keypoints"), config.features);
  order_keys(schema.section("order", "The cost of a step from one view to the next; matched keypoints count 1"),
             config.order);
}

}  // namespace vantage
