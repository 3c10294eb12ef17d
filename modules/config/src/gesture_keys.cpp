#include "sections.h"

namespace vantage {
namespace {

void gesture_stage_keys(Schema& keys, GestureOptions& options) {
  keys.add("train", options.train, "A table of labelled hands to train on");
  keys.add("model", options.model, "A trained model to use instead");
  keys.add("predict", options.predict, "A table of points to answer");
  keys.add("synthetic", options.synthetic, {0, 100000},
           "Rows per gesture to draw from the hand model instead of both tables");
  keys.add("sequence", options.sequence, "Whether the rows to answer are frames of one moving hand");
  GestureTrainingOptions& training = options.training;
  keys.add("wrist", training.wrist, "The point that the others are measured from, if the table has it");
  keys.add("mirror", training.mirror, "Whether a gesture means the same from either hand");
  keys.add_choice("covariance", training.covariance,
                  {{"auto", GestureCovariance::kAuto},
                   {"full", GestureCovariance::kFull},
                   {"diagonal", GestureCovariance::kDiagonal}},
                  "Full is more accurate; diagonal also takes unnamed, often missing or more than six points");
  keys.add("size", training.size, {0, 256}, "The bases in each gesture's largest mixture; 0 chooses by validation");
  keys.add("unknown_rate", training.unknown_rate, {0, 0.5}, "The share of true gestures that may be flagged unknown");
}

void gesture_experiment_keys(Schema& keys, GestureExperimentOptions& options) {
  keys.add("train_rows", options.train_rows, {10, 20000}, "Training hands per gesture");
  keys.add("test_rows", options.test_rows, {1, 20000}, "Test hands per gesture");
  keys.add("rigid_bases", options.rigid_bases, {1, 1000}, "Bases per gesture for rigid hands");
  keys.add("non_rigid_bases", options.non_rigid_bases, {1, 1000}, "Bases per gesture for non-rigid hands");
  keys.add_choice("fit", options.fit, {{"em", PaperDensityFit::kEm}, {"kmeans", PaperDensityFit::kKMeans}},
                  "How the bases are fitted");
  keys.add("hidden_units", options.hidden_units, {1, 1000}, "The size of the back-propagation network");
  keys.add("non_rigid_turn", options.non_rigid_turn, {0, 180}, "Degrees that a non-rigid hand turns about each axis");
  keys.add("non_rigid_bend", options.non_rigid_bend, {0, 90}, "Degrees that each of its joints bends either way");
  keys.add("most_missing", options.most_missing, {0, 9}, "The most missing dimensions in Figure 3");
  keys.add("missing_rows", options.missing_rows, {1, 20000}, "Test hands per gesture for each point of Figure 3");
}

}  // namespace

void gesture_keys(Schema& schema, Config& config) {
  gesture_stage_keys(schema.section("gesture", "Naming fingers and gestures"), config.gesture);
  gesture_experiment_keys(schema.section("gesture_experiment", "`vantage reproduce gestures`"),
                          config.gesture_experiment);
}

}  // namespace vantage
