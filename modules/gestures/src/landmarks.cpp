#include "landmarks.h"

#include <algorithm>

#include "readings.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"

namespace vantage {

std::optional<Interpretation> LandmarkClassifier::interpret(const Eigen::Matrix3Xd& landmarks) const {
  const std::optional<HandFrame> frame = find_frame(landmarks, std::nullopt, HandFrame().pole);
  if (!frame) {
    return std::nullopt;
  }
  Interpretation total;
  for (const HandFrame& rival : rival_frames(mirror_, *frame)) {
    total.merge(density_.interpret(features_in_order(reading_in(rival, landmarks, density_.network().layout.axes))));
  }
  return total;
}

std::optional<ValidationScore> train_landmarks(GestureExamples examples, double unknown_rate, std::uint64_t seed,
                                               GestureModel& model) {
  std::erase_if(examples.rows,
                [](const LabelledHand& row) { return !find_frame(row.hand.landmarks, std::nullopt, 2); });
  const std::vector<int> in_order = all_indices(kLandmarkCount);
  std::vector<int> counts(examples.names.labels.size());
  std::vector<const LabelledHand*> rows;
  for (LabelledHand& row : examples.rows) {
    row.hand = {std::nullopt, row.hand.landmarks, in_order};
    ++counts[row.label];
    rows.push_back(&row);
  }
  if (std::ranges::min(counts) < kLeastRowsPerGesture) {
    return std::nullopt;
  }
  ValidationScore score;
  std::vector<double> fits;
  for (const ValidationSplit& split : split_for_validation(examples)) {
    const GbfNetwork network = fit_landmark_network(model, split.kept, seed);
    const LandmarkClassifier classifier(network, model.mirror);
    const auto answers = parallel_map(static_cast<int>(split.held_out.size()),
                                      [&](int i) { return *classifier.interpret(split.held_out[i]->hand.points); });
    for (size_t i = 0; i < answers.size(); ++i) {
      int label = 0;
      answers[i].class_probabilities(network).maxCoeff(&label);
      ++score.rows;
      score.wrong_labels += static_cast<int>(label != split.held_out[i]->label);
      fits.push_back(answers[i].log_evidence);
    }
  }
  model.landmark_network = fit_landmark_network(model, rows, seed);
  model.least_landmark_fit = lower_quantile(fits, unknown_rate);
  return score;
}

}  // namespace vantage
