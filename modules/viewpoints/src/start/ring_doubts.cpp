#include <fmt/core.h>

#include "ring.h"
#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// A link with less than this similarity may be chance.
constexpr float kChanceLink = 0.03F;
constexpr int kLeastReliableViews = 6;
/// Views that are closer than this may change places without harm.
constexpr double kHarmlessSwap = to_radians(2);

struct MeasuredLink : OrderLink {
  double radians = 0;
};

/// Weakest first. An open arc's gap is not among them.
std::vector<MeasuredLink> measured_links(const Ring& ring) {
  std::vector<MeasuredLink> links;
  for (size_t place = 0; place + (ring.closure.closed() ? 0 : 1) < ring.links.size(); ++place) {
    const double next = place + 1 < ring.angles.size() ? ring.angles[place + 1] : kTurn;
    links.push_back({ring.links[place], next - ring.angles[place]});
  }
  std::ranges::stable_sort(links, {}, &OrderLink::similarity);
  return links;
}

/// A zoom or a pan can be ordered too, but it leaves views half the capture apart as one flat picture.
bool shows_depth(const Ring& ring, const ViewGraph& graph) {
  constexpr float kFlatParallax = kInlierDeviations / 2;
  const size_t count = ring.links.size();
  return std::ranges::any_of(std::array{size_t{0}, count / 6, count / 3}, [&](size_t place) {
    const ImageFeatures& a = graph.image(ring.links[place].from);
    const ImageFeatures& b = graph.image(ring.links[place + count / 2].from);
    const std::vector<Match> matches = match_views(a, b, {});
    return similarity(a, b, matches) < 2 * kSureSimilarity || parallax(a, b, matches) > kFlatParallax;
  });
}

/// One break in a closed ring leaves only one way to join it up. Any further one lets a piece flip or slide.
void weigh_pieces(const Ring& ring, std::span<const MeasuredLink> links, std::vector<Doubt>& doubts) {
  std::vector<int> ends;
  for (const MeasuredLink& link : links) {
    if (link.similarity < kChanceLink || link.radians > widest_closed_gap(kTurn / std::ssize(ring.links))) {
      ends.insert(ends.end(), {link.from, link.to});
    }
  }
  if (const size_t pieces = ends.size() / 2 + (ring.closure.closed() ? 0 : 1); pieces > 1) {
    doubts.push_back(
        {kEvenRisk, "pieces",
         fmt::format("The views fall into {} pieces that nothing ties together, so the angles between them "
                     "are guesses. Take more photographs between {{0}} and {{1}}.",
                     pieces),
         ends});
  }
}

// The coefficients maximise the likelihood of right and wrong results on COIL: even, uneven and sparse steps, arcs, and
// pairs of arcs. The margins level off where the search stops looking for rivals, and the count where further views are
// no longer measured. The risks of a tie and of closure are not fitted, but set to one half where the evidence is even.
void weigh_risks(const Ring& ring, std::span<const MeasuredLink> links, std::vector<Doubt>& doubts) {
  const auto closest_call = [&](Rival OrderLink::*rival) {
    return std::ranges::min(links, {}, [&](const MeasuredLink& link) {
      return std::pair(link.radians < kHarmlessSwap, (link.*rival).margin);
    });
  };
  const MeasuredLink near = closest_call(&OrderLink::rival);
  const MeasuredLink far = closest_call(&OrderLink::far_rival);
  const double margin = std::min(1.5, near.radians < kHarmlessSwap ? far.far_rival.margin : near.rival.margin);
  const double widest = to_degrees(std::ranges::max(links, {}, &MeasuredLink::radians).radians);
  const double disorder = std::max(logistic(-10 * margin), logistic(-16.1 - 2.81 * margin + 4.79 * std::log(widest)));
  if (far.far_rival.margin < margin + 0.25) {
    doubts.push_back({disorder,
                      "look_alike",
                      "{0} and {1} look alike: an order that joins them fits almost as well. Take more photographs "
                      "between {0} and {2}, or put a mark on one side of the object.",
                      {far.from, far.far_rival.partner, far.to}});
  } else {
    doubts.push_back({disorder,
                      "close_call",
                      "{0} could change places with a neighbour. A patterned surface, or a mat that turns with the "
                      "object, would tell them apart.",
                      {near.from, near.to}});
  }
  const double motion = median(each_of(ring.links, &OrderLink::motion));
  doubts.push_back({logistic(-12.46 - 12.68 * motion - 1.66 * std::min(far.far_rival.margin, 2.0) +
                             4.62 * std::log(std::min<size_t>(ring.links.size(), 48)) -
                             0.73 * std::log(links.front().similarity + 0.01)),
                    "weak_link",
                    "Too little of the surface is seen to turn, least of all between {0} and {1}, so the steps may be "
                    "misjudged. Stand the object on a patterned mat, or put marks on it.",
                    {links.front().from, links.front().to}});
  doubts.push_back(
      {logistic(-4.66 + 1.1 * std::log(ring.deviation) - 2.37 * ring.gap_excess() +
                (ring.closure.closed() ? 0 : 10.46)),
       "loose_angles",
       "The steps could not be measured well, so the angles may be far off. Take more photographs, all the way round, "
       "or stand the object on a patterned mat."});
  const double unclear = std::min(ring.closure.probability, 1 - ring.closure.probability);
  doubts.push_back({2 * unclear * unclear + 1e-9,
                    "open_or_closed",
                    "It is unclear whether the views go all the way round. Take more photographs past {0} and {1}.",
                    {ring.links.back().to, ring.links.back().from}});
  doubts.push_back({std::clamp(ring.closure.laps, 1e-9, 0.99), "laps",
                    "The steps add up to more than one turn, so these may be two objects, or one that was turned over. "
                    "Run each lap alone, or take photographs between them."});
}

}  // namespace

std::vector<Doubt> doubts_about(const Ring& ring, const ViewGraph& graph) {
  const std::vector<MeasuredLink> links = measured_links(ring);
  // Unrelated pictures have best partners that are hardly more alike than any others.
  const float usual = median(each_of(graph.edges(), [](const auto& entry) { return entry.second.similarity; }));
  if (links[links.size() / 2].similarity < std::clamp(1.5F * usual, kChanceLink, kSureSimilarity)) {
    return {{1, "unrelated",
             "Neighbouring images share almost nothing. They show different things, or the steps are too wide: take "
             "one every 10 to 15 degrees."}};
  }
  std::vector<Doubt> doubts;
  if (!shows_depth(ring, graph)) {
    doubts.push_back({kEvenRisk, "no_turn",
                      "Views far apart in the order show the same picture, at most zoomed, shifted or rolled. Turn the "
                      "object between shots, or mark its sides."});
  }
  if (ring.links.size() < kLeastReliableViews) {
    doubts.push_back({kEvenRisk, "few_views",
                      fmt::format("{} views are too few to check an order. Take at least {}.", ring.links.size(),
                                  kLeastReliableViews)});
  }
  weigh_pieces(ring, links, doubts);
  weigh_risks(ring, links, doubts);
  if (!ring.is_measured()) {
    doubts.push_back(
        {0, "rough_angles", "The angles are estimated from appearance, not measured from tracked features."});
  }
  return doubts;
}

}  // namespace vantage
