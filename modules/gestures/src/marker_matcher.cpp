#include "hand_matcher.h"
#include "readings.h"
#include "vantage/correspondence/factorised.h"

namespace vantage {
namespace {

class MarkerMatcher : public HandMatcher {
 public:
  explicit MarkerMatcher(const GestureModel& model) : model_(model), density_(model.network) {}

  HandMatch match(const HandPoints& hand, const Eigen::MatrixXd& log_prior) const override {
    const std::optional<HandFrame> frame = frame_of_hand(hand, model_.pole);
    if (!frame || frame->has_wrist() == model_.names.wrist.empty()) {
      return {};
    }
    const Observation observation = observe_hand(model_, *frame, hand.points, log_prior);
    const Interpretation match = FactorTable(density_, observation).match();
    if (!match.possible()) {
      return {};
    }
    const int matched = std::min(observation.point_count(), model_.network.layout.slots);
    return {match, (match.log_best - observation.log_prior_of(match.assignment)) / matched,
            model_.pattern(matched, frame->has_wrist())};
  }

 private:
  const GestureModel& model_;
  GbfDensity density_;
};

}  // namespace

std::unique_ptr<HandMatcher> make_marker_matcher(const GestureModel& model) {
  return std::make_unique<MarkerMatcher>(model);
}

}  // namespace vantage
