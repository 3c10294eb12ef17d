#include <algorithm>
#include <bit>
#include <mutex>

#include "half_points.h"
#include "hand_matcher.h"
#include "vantage/correspondence/joint.h"
#include "vantage/gestures/recognizer.h"

namespace vantage {
namespace {

/// The items whose bits are set.
std::vector<int> chosen_by(unsigned mask, const std::vector<int>& items) {
  std::vector<int> chosen;
  for (; mask != 0; mask &= mask - 1) {
    chosen.push_back(items[std::countr_zero(mask)]);
  }
  return chosen;
}

/// Which of a hand's points are taken for the model's. The others are clutter.
struct PointChoice {
  /// The point that is taken for the wrist, if the hand names none.
  std::optional<int> wrist_point;
  std::vector<int> points;
  HandFrame frame;
  /// Makes the densities of different choices comparable: the log Jacobian of the frame, and the clutter's prior.
  double log_offset = 0;
};

class ShapeMatcher : public HandMatcher {
 public:
  explicit ShapeMatcher(const GestureModel& model)
      : model_(model), slots_(model.network.layout.slots), views_(size_t{2} << slots_) {
    for (size_t key = 0; key < views_.size(); ++key) {
      views_[key].source.has_wrist = key % 2 == 1;
      for (int slot = 0; slot < slots_; ++slot) {
        if ((key >> (slot + 1)) % 2 == 1) {
          views_[key].source.slots.push_back(slot);
        }
      }
    }
  }

  HandMatch match(const HandPoints& hand, const Eigen::MatrixXd& log_prior) const override {
    const std::vector<PointChoice> choices = choices_for(hand, log_prior);
    HandMatch found;
    for (const PointChoice& choice : choices) {
      match_choice(hand, log_prior, choice, found);
    }
    if (found.match.possible() && choices.front().points.size() < std::min<size_t>(slots_, hand.slots.size())) {
      add_half_points(hand, log_prior, choices.front(), found.match);
    }
    return found;
  }

 private:
  /// The model as one set of visible slots shows it, made when first needed.
  struct View {
    FrameSource source;
    mutable std::once_flag made;
    mutable std::optional<JointMatcher> matcher;

    bool shows(const PointChoice& choice) const {
      return source.slots.size() == choice.points.size() && source.has_wrist == choice.frame.has_wrist();
    }
  };

  std::vector<PointChoice> choices_for(const HandPoints& hand, const Eigen::MatrixXd& log_prior) const {
    const std::vector<int> complete = hand.complete_points();
    std::vector<PointChoice> choices;
    if (hand.wrist || model_.names.wrist.empty() || std::ssize(complete) <= slots_) {
      add_choices(hand, log_prior, complete, std::nullopt, choices);
      return choices;
    }
    for (const int point : complete) {
      std::vector<int> others = complete;
      std::erase(others, point);
      add_choices(hand, log_prior, others, point, choices);
    }
    return choices;
  }

  void add_choices(const HandPoints& hand, const Eigen::MatrixXd& log_prior, const std::vector<int>& candidates,
                   std::optional<int> wrist_point, std::vector<PointChoice>& choices) const {
    const auto wrist = wrist_point ? std::optional<Eigen::Vector3d>(hand.points.col(*wrist_point)) : hand.wrist;
    const int taken = std::min(static_cast<int>(candidates.size()), slots_);
    const unsigned all = (1U << candidates.size()) - 1;
    for (unsigned mask = 1; mask <= all; ++mask) {
      if (std::popcount(mask) != taken) {
        continue;
      }
      double log_rest = wrist_point ? log_prior(*wrist_point, slots_) : 0;
      for (const int point : chosen_by(all & ~mask, candidates)) {
        log_rest += log_prior(point, slots_);
      }
      const std::vector<int> points = chosen_by(mask, candidates);
      const auto frame = find_frame(hand.points(Eigen::all, points), wrist, model_.pole);
      if (frame && log_rest > kLogZero) {
        const int dimensions = model_.names.axes * (wrist ? taken : taken - 1);
        choices.push_back({wrist_point, points, *frame, log_rest - dimensions * std::log(frame->scale)});
      }
    }
  }

  void match_choice(const HandPoints& hand, const Eigen::MatrixXd& log_prior, const PointChoice& choice,
                    HandMatch& found) const {
    Observation observation = observe_hand(model_, choice.frame, hand.points(Eigen::all, choice.points), {});
    for (const View& view : views_) {
      if (!view.shows(choice)) {
        continue;
      }
      observation.log_prior = log_prior(choice.points, view.source.slots);
      if (observation.log_prior.rowwise().maxCoeff().minCoeff() <= kLogZero) {
        continue;
      }
      std::call_once(view.made, [&] { view.matcher.emplace(visible_network(model_, view.source)); });
      Interpretation match = view.matcher->match(observation, found.match.log_best - choice.log_offset);
      if (!match.possible()) {
        continue;
      }
      if (match.log_best + choice.log_offset > found.match.log_best) {
        found.fit = match.log_best - observation.log_prior_of(match.assignment);
        found.pattern = model_.pattern(observation.point_count(), view.source.has_wrist);
      }
      match.log_best += choice.log_offset;
      match.log_evidence += choice.log_offset;
      for (int& slot : match.assignment) {
        slot = view.source.slots[slot];
      }
      match.assignment = spread_over(hand, choice.points, match.assignment);
      if (choice.wrist_point) {
        match.assignment[*choice.wrist_point] = kWristSlot;
      }
      found.match.merge(match);
    }
  }

  /// Matches again, with as many half-known points as there are slots to spare.
  void add_half_points(const HandPoints& hand, const Eigen::MatrixXd& log_prior, const PointChoice& choice,
                       Interpretation& match) const {
    std::vector<int> points = choice.points;
    for (int point = 0; point < hand.points.cols() && std::ssize(points) < slots_; ++point) {
      if (hand.points.col(point).hasNaN()) {
        points.push_back(point);
      }
    }
    Interpretation total;
    for (const View& view : views_) {
      if (view.shows(choice)) {
        total.merge(match_with_half_points(model_, view.source, choice.frame, hand.points(Eigen::all, points),
                                           log_prior(points, Eigen::all), match.shares));
      }
    }
    if (total.possible()) {
      total.assignment = spread_over(hand, points, total.assignment);
      match = total;
    }
  }

  /// The assignment of all the hand's points in which `points` take `slots`.
  static Assignment spread_over(const HandPoints& hand, const std::vector<int>& points, const Assignment& slots) {
    Assignment assignment(hand.slots.size(), kClutter);
    for (size_t i = 0; i < points.size(); ++i) {
      assignment[points[i]] = slots[i];
    }
    return assignment;
  }

  const GestureModel& model_;
  int slots_;
  std::vector<View> views_;
};

}  // namespace

std::unique_ptr<HandMatcher> make_shape_matcher(const GestureModel& model) {
  return std::make_unique<ShapeMatcher>(model);
}

}  // namespace vantage
