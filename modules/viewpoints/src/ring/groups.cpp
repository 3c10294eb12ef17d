#include "vantage/viewpoints/ring/groups.h"

#include <algorithm>

#include "tangent_distance.h"
#include "vantage/core/disjoint_sets.h"
#include "vantage/core/statistics.h"

namespace vantage {
namespace {

/// A step ties two views together if it costs less than this above the usual link.
constexpr float kTiedWidthFixed = 2.6F;
constexpr float kTiedWidthMoving = 1.6F;
/// They must also be this many times as similar as chance, which one shape in two liveries is not.
constexpr float kTiedChances = 3;
/// It takes this many views to go round an object, and this many to learn its colours from.
constexpr size_t kLeastWholeRing = 12;
constexpr size_t kLeastPalette = 5;
/// From this many views on, other colours are enough to show another object.
constexpr size_t kLeastSurePalette = 18;
/// Two groups are compared by this many views of each.
constexpr size_t kComparedViews = 24;
/// A group is a small one if the largest has this many times its views.
constexpr int kSmallGroupRatio = 6;
/// Logarithms of the distance between thumbnails, in units of how much one object's own vary; its opposite sides lie
/// about 3.6 apart. A large group must come this near to be the same object, and a small one the second.
constexpr float kSameColours = 3.6F;
constexpr float kPossibleColours = 4.5F;
/// A cell of a thumbnail has a known colour if it lies this near one, with channels from 0 to 1, and a picture has the
/// object's palette if all but this share of its cells do.
constexpr float kPaletteReach = 0.1F;
constexpr float kOffPaletteShare = 0.05F;
/// Beyond this, a large group shows another object even if neither closes.
constexpr float kOtherColours = 3.85F;
/// A small group also belongs if some view of it is this many times as similar as chance to one of the object's.
constexpr float kPossibleChances = 1.5F;

/// The views of each set of tied ones, in the order of the tour; the largest set first.
std::vector<std::vector<int>> tied_groups(const Ring& ring, float limit) {
  DisjointSets sets(ring.size());
  for (const auto& [pair, cues] : ring.cues) {
    if (ring.width(pair.a, pair.b) < limit && cues.similarity > kTiedChances * ring.model.chance) {
      sets.join(pair.a, pair.b);
    }
  }
  std::vector<std::vector<int>> groups(ring.size());
  for (const int view : ring.tour.order) {
    groups[sets.root(view)].push_back(view);
  }
  std::erase_if(groups, [](const std::vector<int>& group) { return group.empty(); });
  std::ranges::stable_sort(groups, std::greater(), &std::vector<int>::size);
  return groups;
}

/// Whether the views go all the way round by themselves, which leaves no room for any others.
bool closes_alone(const Ring& ring, std::span<const int> views, float limit) {
  return views.size() >= kLeastWholeRing && std::ranges::all_of(pairs_along(views, 1, true), [&](const ViewPair& pair) {
           const StepCues cues = ring.cues_of(pair.a, pair.b);
           return ring.model.step(cues, cues.similarity).width < limit;
         });
}

std::vector<ImageFeatures> sample_of(const Ring& ring, std::span<const int> views) {
  std::vector<ImageFeatures> sample;
  for (size_t k = 0, count = std::min(views.size(), kComparedViews); k < count; ++k) {
    sample.push_back(ring.graph.images()[views[k * views.size() / count]]);
  }
  return sample;
}

/// A wide step can leave two sides of an object with no match, but they still have its colours.
float colour_distance(const Ring& ring, std::span<const int> object, std::span<const int> group) {
  const std::vector<ImageFeatures> own = sample_of(ring, object);
  const Eigen::VectorXf scales = colour_scales(own);
  float least = HUGE_VALF;
  for (const ImageFeatures& other : sample_of(ring, group)) {
    for (const ImageFeatures& image : own) {
      least = std::min(least, tangent_distance(image.colours, other.colours, &scales));
    }
  }
  return std::log(least);
}

/// Whether a picture has next to no colour that the object lacks, wherever in the frame it lies.
/// That still holds for a long object seen end on.
bool has_palette_of(const Ring& ring, std::span<const int> object, int view) {
  const auto cells = [](const ImageFeatures& image) { return image.colours.reshaped(3, Eigen::AutoSize); };
  const Eigen::Matrix3Xf own = cells(ring.graph.images()[view]);
  Eigen::ArrayXf nearest = Eigen::ArrayXf::Ones(own.cols());
  for (const ImageFeatures& image : sample_of(ring, object)) {
    const Eigen::Matrix3Xf known = cells(image);
    for (Eigen::Index cell = 0; cell < own.cols(); ++cell) {
      nearest[cell] = std::min(nearest[cell], (known.colwise() - own.col(cell)).colwise().norm().minCoeff());
    }
  }
  return (nearest > kPaletteReach).cast<float>().mean() < kOffPaletteShare;
}

float least_width(const Ring& ring, std::span<const int> one, std::span<const int> other) {
  float least = HUGE_VALF;
  for (const int a : one) {
    for (const int b : other) {
      least = std::min(least, ring.width(a, b));
    }
  }
  return least;
}

bool is_loosely_tied(const Ring& ring, std::span<const int> object, std::span<const int> group, float limit) {
  return least_width(ring, object, group) < limit || std::ranges::any_of(group, [&](int a) {
           return std::ranges::any_of(
               object, [&](int b) { return ring.graph.similarity(a, b) > kPossibleChances * ring.model.chance; });
         });
}

/// Joins each group to the first larger one that has its colours, unless that is a whole ring already.
std::vector<std::vector<int>> join_by_colour(const Ring& ring, std::vector<std::vector<int>> groups, float limit) {
  std::vector<std::vector<int>> objects;
  for (std::vector<int>& group : groups) {
    const auto same = std::ranges::find_if(objects, [&](const std::vector<int>& object) {
      return object.size() >= kLeastPalette && colour_distance(ring, object, group) < kSameColours &&
             !closes_alone(ring, object, limit);
    });
    if (same == objects.end()) {
      objects.push_back(std::move(group));
    } else {
      same->insert(same->end(), group.begin(), group.end());
    }
  }
  std::ranges::stable_sort(objects, std::greater(), &std::vector<int>::size);
  return objects;
}

}  // namespace

std::vector<ForeignGroup> find_foreign_groups(const Ring& ring) {
  const bool fixed = ring.graph.camera_motion().fixed;
  const float limit = median(ring.link_widths()) + (fixed ? kTiedWidthFixed : kTiedWidthMoving);
  std::vector<std::vector<int>> groups = join_by_colour(ring, tied_groups(ring, limit), limit);
  const std::vector<int>& largest = groups.front();
  const bool closed = groups.size() > 1 && closes_alone(ring, largest, limit);
  std::vector<ForeignGroup> foreign;
  for (const std::vector<int>& group : std::span(groups).subspan(1)) {
    const float colours = colour_distance(ring, largest, group);
    // The colours of a part of a turn, or of what lies behind a moving camera, say little of the rest.
    const bool other_colours = fixed && largest.size() >= kLeastSurePalette && colours > kOtherColours;
    const bool small = kSmallGroupRatio * group.size() < largest.size();
    const bool stray = small && !is_loosely_tied(ring, largest, group, limit) &&
                       (!fixed || colours > kPossibleColours) &&
                       (closed || !has_palette_of(ring, largest, group.front()));
    // Any two of three signs make it another object: its size, its colours, and that the rest closes without it.
    const bool capture = group.size() >= kLeastWholeRing;
    const bool other_object = !small && (capture ? other_colours || closed : other_colours && closed);
    // A piece that broke off another object may look enough like this one to pass, but looks more like its own.
    const auto own = std::ranges::find_if(foreign, [&](const ForeignGroup& other) {
      return least_width(ring, other.views, group) < least_width(ring, largest, group);
    });
    if (stray || other_object) {
      foreign.push_back({group, other_colours});
    } else if (own != foreign.end() && own->views.size() >= kLeastPalette) {
      own->views.insert(own->views.end(), group.begin(), group.end());
    }
  }
  return foreign;
}

}  // namespace vantage
