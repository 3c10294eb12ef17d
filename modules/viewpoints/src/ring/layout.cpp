#include "vantage/viewpoints/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vantage/core/sequences.h"
#include "vantage/viewpoints/ring/groups.h"
#include "vantage/viewpoints/ring/repeats.h"
#include "vantage/viewpoints/ring/verdict.h"
#include "vantage/viewpoints/sphere/recognition.h"

namespace vantage {
namespace {

/// A group of fewer views is taken for strays, not for a capture of another object.
constexpr size_t kLeastObjectViews = 5;

/// The images that a ring is made of. The ring refers to them, so they stay where they are.
struct RingMembers {
  std::vector<int> indices;
  std::vector<ImageFeatures> copies;

  /// Keeps only the given images, and probes those.
  Probe keep(std::span<const ImageFeatures> images, std::vector<int> kept) {
    indices = std::move(kept);
    copies = pick(images, indices);
    return probe_views(copies);
  }
};

/// Puts each repeat after the view that stands for it, and numbers the views by image again.
void add_repeats(Layout& layout, std::span<const int> members, std::span<const int> leaders,
                 std::span<const ImageFeatures> images) {
  std::vector<std::vector<int>> followers(images.size());
  for (int image = 0; image < std::ssize(images); ++image) {
    if (leaders[image] != image) {
      followers[leaders[image]].push_back(image);
    }
  }
  const std::vector<LaidView> ring = std::exchange(layout.views, {});
  std::vector<KeypointFeatures> detected(images.size());
  std::vector<int> old_places;
  std::vector<int> new_places;
  for (int place = 0; LaidView view : ring) {
    const int leader = members[view.image];
    detected[leader] = std::move(layout.words.detected[view.image]);
    view.image = leader;
    new_places.push_back(static_cast<int>(layout.views.size()));
    layout.views.push_back(view);
    for (const int repeat : followers[leader]) {
      KeypointFeatures words(images[repeat].size(), -1);
      for (const Match& match : match_views(images[leader], images[repeat], {})) {
        words[match.b] = detected[leader][match.a];
      }
      detected[repeat] = layout.words.vocabulary.detect(images[repeat], std::move(words));
      view.image = repeat;
      layout.views.push_back(view);
    }
    old_places.resize(layout.views.size(), place++);
  }
  layout.words.detected = std::move(detected);
  layout.words.subwords.clear();
  layout.judgement.confidences = pick(layout.judgement.confidences, old_places);
  for (Reason& reason : layout.judgement.reasons) {
    reason.views = pick(new_places, reason.views);
  }
}

Layout layout_of_ring(Ring& ring, const RingAngles& angles, std::span<const std::string> names, bool recognise_sphere) {
  Layout layout;
  layout.closed = angles.closure.closed();
  layout.steps = ring.model;
  layout.turntable = angles.turntable;
  layout.search_errors = ring.search_errors;
  for (size_t place = 0; place < angles.order.size(); ++place) {
    layout.views.push_back({angles.order[place], viewpoint_at(angles.traverse.angles[place]), angles.rolls[place],
                            angles.traverse.uncertainties[place]});
  }
  layout.judgement = judge_ring(ring, angles, names);
  const bool proven = angles.measured && layout.judgement.verdict() == Verdict::kReliable;
  layout.standing = !proven && is_broken(ring) ? Standing::kBrokenRing : Standing::kWholeRing;
  layout.off_circle = recognise_sphere && layout.standing == Standing::kWholeRing && leaves_its_circle(ring);
  layout.words = std::move(ring.words);
  return layout;
}

/// Views in other colours beside a full turn are of something else. Otherwise they may be a piece of the same object,
/// which a sphere could tie to the rest.
void weigh_other_object(Layout& layout, bool other_colours, std::span<const std::string> names) {
  if (layout.other_object.empty()) {
    return;
  }
  const bool sure = layout.closed && other_colours;
  layout.off_circle = layout.off_circle || !other_colours;
  layout.judgement.add(
      sure ? Verdict::kReliable : Verdict::kAmbiguous,
      {"other_object",
       fmt::format("{} more images, such as {}, show another object{}. `vantage batch` orders each group.",
                   layout.other_object.size(), names[layout.other_object.front()],
                   sure ? "" : ", or a piece of this one that nothing ties to the rest"),
       {}});
}

}  // namespace

Layout lay_out_on_circle(std::span<const ImageFeatures> images, std::span<const std::string> names,
                         const LayoutOptions& options, Stopwatch& stopwatch) {
  const RingOptions ring_options{options.order, options.max_features, options.fit.seed};
  RingMembers members{all_indices(static_cast<int>(images.size())), {}};
  Probe probe = probe_views(images);
  const std::vector<int> leaders = find_repeats(probe);
  std::vector<int> kept = members.indices;
  std::erase_if(kept, [&](int image) { return leaders[image] != image; });
  if (kept.size() < kLeastRingViews) {
    return lay_out_unordered(images);
  }
  Ring ring = order_ring(kept.size() < images.size() ? members.keep(images, kept) : std::move(probe), ring_options);

  std::vector<int> other_object;
  bool other_colours = true;
  for (const ForeignGroup& group : find_foreign_groups(ring)) {
    const std::vector<int> foreign = pick(members.indices, group.views);
    std::erase_if(kept, [&](int image) { return std::ranges::count(foreign, image) > 0; });
    if (foreign.size() >= kLeastObjectViews) {
      other_object.insert(other_object.end(), foreign.begin(), foreign.end());
      other_colours = other_colours && group.other_colours;
    }
  }
  if (std::ssize(kept) < ring.size()) {
    ring = order_ring(members.keep(images, kept), ring_options);
  }
  stopwatch.lap("order");

  const RingAngles angles = ring_angles(ring, options.measure_angles);
  Layout layout = layout_of_ring(ring, angles, pick(names, kept), options.recognise_sphere);
  stopwatch.lap("angles");

  add_repeats(layout, kept, leaders, images);
  for (int image = 0; image < std::ssize(images); ++image) {
    if (std::ranges::find(other_object, leaders[image]) != other_object.end()) {
      layout.other_object.push_back(image);
    }
  }
  weigh_other_object(layout, other_colours, names);
  layout.fit_regions();
  stopwatch.lap("visibility");
  return layout;
}

}  // namespace vantage
