#include "vantage/sphere/recognition.h"

#include "turn.h"
#include "vantage/core/parallel.h"
#include "vantage/core/statistics.h"

namespace vantage {

double sampled_crossing(std::span<const Sketch> sketches) {
  constexpr int kSampled = 12;
  constexpr int kPartners = 8;
  constexpr double kUsualChance = 0.02;
  const int views = static_cast<int>(sketches.size());
  const Signatures signatures(sketches);
  const auto crossed = parallel_map(kSampled, [&](int k) {
    const int view = k * views / kSampled;
    std::vector<Turn> turns;
    for (const int other : signatures.nearest(sketches[view], kPartners + 1)) {
      if (other != view) {
        const std::vector<Match> matches = match_views(sketches[view], sketches[other], {});
        if (const auto turn = measure_turn(sketches[view], sketches[other], matches, kUsualChance)) {
          turns.push_back(*turn);
        }
      }
    }
    return turns_cross(0, turns) ? 1 : 0;
  });
  return static_cast<double>(std::ranges::count(crossed, 1)) / kSampled;
}

bool may_be_sphere(const Ring& ring, bool measured_and_reliable) {
  // A tour through several rings jumps between them at least twice, whereas an open arc has one gap.
  constexpr float kJumpWidth = 0.7F;
  constexpr double kSomeCrossing = 0.3;
  const std::vector<float> widths = ring.link_widths();
  const float jump = median(widths) + kJumpWidth;
  if (std::ranges::count_if(widths, [&](float width) { return width > jump; }) >= 2) {
    return true;
  }
  return !measured_and_reliable &&
         (!ring.graph.rig().steady || sampled_crossing(ring.graph.sketches()) > kSomeCrossing);
}

}  // namespace vantage
