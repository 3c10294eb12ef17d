#pragma once

#include <filesystem>
#include <string>

namespace vantage {

enum class GestureCovariance { kAuto, kFull, kDiagonal };

struct GestureTrainingOptions {
  /// The name of the point that the others are measured from.
  std::string wrist = "wrist";
  GestureCovariance covariance = GestureCovariance::kAuto;
  /// The most bases in one mixture of a class; 0 chooses by validation.
  int size = 0;
  bool mirror = true;
  /// The share of held-out gestures that the `unknown` flag may catch.
  double unknown_rate = 0.035;
};

struct GestureOptions {
  std::filesystem::path train;
  std::filesystem::path model;
  std::filesystem::path predict;
  /// Rows per gesture to draw from the hand model, in place of the tables.
  int synthetic = 0;
  bool sequence = false;
  GestureTrainingOptions training;

  /// Whether there is anything for the stage to do.
  bool wanted() const { return synthetic > 0 || !train.empty() || !model.empty() || !predict.empty(); }
};

enum class PaperDensityFit { kEm, kKMeans };

/// Section 4 of Ahmad's paper. Counts are per gesture.
struct GestureExperimentOptions {
  int train_rows = 4000;
  int test_rows = 150;
  int rigid_bases = 150;
  int non_rigid_bases = 30;
  PaperDensityFit fit = PaperDensityFit::kEm;
  int hidden_units = 60;
  double non_rigid_turn = 45;
  double non_rigid_bend = 20;
  int most_missing = 6;
  int missing_rows = 40;
};

}  // namespace vantage
