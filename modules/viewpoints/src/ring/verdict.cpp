#include "vantage/viewpoints/ring/verdict.h"

#include <fmt/core.h>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// A link with less than this similarity may be chance.
constexpr float kChanceSimilarity = 0.03F;
/// Unrelated pictures have best partners that are under this many times as alike as any others.
constexpr float kUnrelatedRatio = 1.5F;
constexpr int kLeastReliableViews = 6;
/// Degrees. Views that are closer than this may change places without harm.
constexpr double kHarmlessSwap = 2;
/// Two pictures with less parallax than this, in crop units, show one flat view.
constexpr float kFlatParallax = 0.008F;
/// A step is named as a gap above this many degrees, and this many usual steps.
constexpr double kNamedGap = 15;
constexpr double kNamedGapInSteps = 2.5;
/// A ring is reliable while the risks add up to less than this. The fit counted each wrong result up to twice, so the
/// share of wrong ones among the reliable is far smaller.
constexpr double kMostRisk = 0.24;

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// The step from one place of the layout to the next.
struct RingLink {
  int from = 0;
  int to = 0;
  double degrees = 0;
  float similarity = 0;
  Rival rival;  ///< Partners are places.
  Rival far_rival;
};

class RingJudge {
 public:
  RingJudge(const Ring& ring, const RingAngles& angles, std::span<const std::string> names)
      : ring_(ring), angles_(angles), names_(names), closed_(angles.closure.closed()) {
    const std::vector<int> places = places_in(angles.order, ring.size());
    const auto by_place = [&](Rival rival) {
      return Rival{rival.margin, rival.partner < 0 ? -1 : places[rival.partner]};
    };
    for (int step = 0; step < ring.size(); ++step) {
      const int a = ring.at(step);
      const int b = ring.at(step + 1);
      const bool wraps = std::abs(places[a] - places[b]) > 1;
      const double apart = std::abs(angles.traverse.angles[places[a]] - angles.traverse.angles[places[b]]);
      if (closed_ || !wraps) {
        links_.push_back({places[a], places[b], to_degrees(wraps ? kTurn - apart : apart), ring.graph.similarity(a, b),
                          by_place(ring.tour.rivals[step]), by_place(ring.tour.far_rivals[step])});
      }
    }
    std::ranges::stable_sort(links_, {}, &RingLink::similarity);
  }

  Judgement judge() && {
    judgement_.confidences.assign(ring_.size(), 0);
    if (is_chance(links_[links_.size() / 2].similarity)) {
      judgement_.add(Verdict::kFailed, {"unrelated",
                                        "Neighbouring images share almost nothing. They show different things, or the "
                                        "steps are too wide: take one every 10 to 15 degrees.",
                                        {}});
      return std::move(judgement_);
    }
    if (!shows_depth()) {
      judgement_.add(Verdict::kAmbiguous, {"no_turn",
                                           "Views far apart in the order show the same picture, at most zoomed, "
                                           "shifted or rolled. Turn the object between shots, or mark its sides.",
                                           {}});
    }
    if (ring_.size() < kLeastReliableViews) {
      judgement_.add(Verdict::kAmbiguous, {"few_views",
                                           fmt::format("{} views are too few to check an order. Take at least {}.",
                                                       ring_.size(), kLeastReliableViews),
                                           {}});
    }
    weigh_pieces();
    weigh_risks();
    describe_coverage();
    judgement_.affirm("No other order comes close to explaining the images.");
    set_confidences();
    return std::move(judgement_);
  }

 private:
  [[nodiscard]] const std::string& name(int place) const { return names_[angles_.order[place]]; }

  [[nodiscard]] bool is_chance(float usual_link) const {
    std::vector<float> all;
    for (const auto& entry : ring_.cues) {
      all.push_back(entry.second.similarity);
    }
    return usual_link < std::clamp(kUnrelatedRatio * median(all), kChanceSimilarity, kSureSimilarity);
  }

  /// A zoom or a pan can be ordered too, but it leaves views half the capture apart as one flat picture.
  [[nodiscard]] bool shows_depth() const {
    return std::ranges::any_of(std::array{0, ring_.size() / 6, ring_.size() / 3}, [&](int place) {
      const ImageFeatures& a = ring_.graph.images()[angles_.order[place]];
      const ImageFeatures& b = ring_.graph.images()[angles_.order[place + ring_.size() / 2]];
      const std::vector<Match> matches = match_views(a, b, {});
      return similarity(a, b, matches) < 2 * kSureSimilarity || parallax(a, b, matches) > kFlatParallax;
    });
  }

  /// One break in a closed ring leaves only one way to join it up. Any further one lets a piece flip or slide.
  void weigh_pieces() {
    const double widest = to_degrees(widest_closed_gap(kTurn / ring_.size()));
    std::vector<int> ends;
    for (const RingLink& link : links_) {
      if (link.similarity < kChanceSimilarity || link.degrees > widest) {
        ends.insert(ends.end(), {link.from, link.to});
      }
    }
    if (const size_t pieces = ends.size() / 2 + (closed_ ? 0 : 1); pieces > 1) {
      judgement_.add(Verdict::kAmbiguous,
                     {"pieces",
                      fmt::format("The views fall into {} pieces that nothing ties together, so the angles between "
                                  "them are guesses. Take more photographs between {} and {}.",
                                  pieces, name(ends[0]), name(ends[1])),
                      ends});
    }
  }

  [[nodiscard]] const RingLink& closest_call(Rival RingLink::*rival) const {
    return *std::ranges::min_element(links_, {}, [&](const RingLink& link) {
      return std::pair(link.degrees < kHarmlessSwap, (link.*rival).margin);
    });
  }

  [[nodiscard]] const RingLink& widest_link() const {
    return *std::ranges::max_element(links_, {}, &RingLink::degrees);
  }

  [[nodiscard]] Reason order_reason(bool far) const {
    const RingLink& link = closest_call(far ? &RingLink::far_rival : &RingLink::rival);
    if (far && link.far_rival.partner >= 0) {
      return {"look_alike",
              fmt::format("{} and {} look alike: an order that joins them fits almost as well. Take more photographs "
                          "between {} and {}, or put a mark on one side of the object.",
                          name(link.from), name(link.far_rival.partner), name(link.from), name(link.to)),
              {link.from, link.far_rival.partner, link.to}};
    }
    return {"close_call",
            fmt::format("{} could change places with a neighbour. A patterned surface, or a mat that turns with the "
                        "object, would tell them apart.",
                        name(link.from)),
            {link.from, link.to}};
  }

  void weigh_risks() {
    std::vector<float> widths = ring_.link_widths();
    std::ranges::sort(widths, std::greater());
    const RingLink& near = closest_call(&RingLink::rival);
    const RingEvidence evidence{.views = ring_.size(),
                                .closure = angles_.closure,
                                .rival_margin = near.degrees < kHarmlessSwap ? HUGE_VAL : near.rival.margin,
                                .far_rival_margin = closest_call(&RingLink::far_rival).far_rival.margin,
                                .least_similarity = links_.front().similarity,
                                .widest_step = widest_link().degrees,
                                .gap_excess = widths[0] - widths[1],
                                .motion = median(ring_.link_motions()),
                                .step_deviation = angles_.deviation};
    const RingRisks risks = ring_risks(evidence);
    if (risks.total() < kMostRisk) {
      return;
    }
    const RingLink& weakest = links_.front();
    const int last = ring_.size() - 1;
    std::vector<std::pair<double, Reason>> causes{
        {risks.order, order_reason(evidence.far_rival_margin < evidence.rival_margin + 0.25)},
        {risks.closure,
         {"open_or_closed",
          fmt::format("It is unclear whether the views go all the way round. Take more photographs past {} and {}.",
                      name(0), name(last)),
          {0, last}}},
        {risks.stalled,
         {"weak_link",
          fmt::format("Too little of the surface is seen to turn, least of all between {} and {}, so the steps may be "
                      "misjudged. Stand the object on a patterned mat, or put marks on it.",
                      name(weakest.from), name(weakest.to)),
          {weakest.from, weakest.to}}},
        {risks.angles,
         {"loose_angles",
          "The steps could not be measured well, so the angles may be far off. Take more photographs, all the way "
          "round, or stand the object on a patterned mat.",
          {}}}};
    std::ranges::stable_sort(causes, std::greater(), &std::pair<double, Reason>::first);
    for (auto& [risk, reason] : causes) {
      if (risk >= causes.front().first / 2) {
        judgement_.add(Verdict::kAmbiguous, std::move(reason));
      }
    }
  }

  /// Facts that cast no doubt.
  void describe_coverage() {
    const int last = ring_.size() - 1;
    if (!closed_) {
      judgement_.add(Verdict::kReliable, {"open_arc",
                                          fmt::format("The views cover {:.0f}° of the turn, from {} to {}.",
                                                      to_degrees(angles_.traverse.angles.back()), name(0), name(last)),
                                          {0, last}});
    }
    if (!angles_.measured) {
      judgement_.add(
          Verdict::kReliable,
          {"rough_angles", "The angles are estimated from appearance, not measured from tracked features.", {}});
      return;
    }
    std::vector<double> steps = each_of(links_, &RingLink::degrees);
    const RingLink& widest = widest_link();
    if (widest.degrees > std::max(kNamedGap, kNamedGapInSteps * median(steps))) {
      judgement_.add(Verdict::kReliable, {"gap",
                                          fmt::format("The widest gap is {:.0f}°, between {} and {}.", widest.degrees,
                                                      name(widest.from), name(widest.to)),
                                          {widest.from, widest.to}});
    }
  }

  void set_confidences() {
    judgement_.confidences.assign(ring_.size(), 1);
    for (const RingLink& link : links_) {
      for (const int place : {link.from, link.to}) {
        judgement_.confidences[place] = std::min(judgement_.confidences[place], confidence_of(link.rival.margin));
      }
    }
  }

  const Ring& ring_;
  const RingAngles& angles_;
  std::span<const std::string> names_;
  bool closed_;
  std::vector<RingLink> links_;  ///< Weakest first. An open arc's gap is not among them.
  Judgement judgement_;
};

}  // namespace

// The coefficients maximise the likelihood of about 2,500 right and wrong results on COIL: even, uneven and sparse
// steps, arcs, and pairs of arcs. The margins level off where the search stops looking for rivals, and the count where
// further views are no longer measured. The risks of a tie and of closure are not fitted, but set to one half where
// the evidence is even.
RingRisks ring_risks(const RingEvidence& evidence) {
  const double closure = std::min(evidence.closure.probability, 1 - evidence.closure.probability);
  // COIL has few objects whose sides are both patterned and alike, but a rival that costs the same is as likely.
  const double tie = logistic(-10 * std::min(evidence.rival_margin, evidence.far_rival_margin));
  return {
      .order = std::max(
          tie, logistic(-16.4 - 2.81 * std::min(evidence.rival_margin, 1.5) + 4.79 * std::log(evidence.widest_step))),
      .closure = 2 * closure * closure,
      .stalled =
          logistic(-12.76 - 12.68 * evidence.motion - 1.66 * std::min(evidence.far_rival_margin, 2.0) +
                   4.62 * std::log(std::min(evidence.views, 48)) - 0.73 * std::log(evidence.least_similarity + 0.01)),
      .angles = logistic(-4.96 + 1.1 * std::log(evidence.step_deviation) - 2.37 * evidence.gap_excess +
                         (evidence.closure.closed() ? 0 : 10.46)),
  };
}

Judgement judge_ring(const Ring& ring, const RingAngles& angles, std::span<const std::string> names) {
  return RingJudge(ring, angles, names).judge();
}

}  // namespace vantage
