#include "vantage/viewpoints/rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "vantage/core/angles.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/viewpoints/sphere/path.h"
#include "vantage/viewpoints/sphere/rotation.h"

namespace vantage {
namespace {

/// Two rows are at least this far apart in elevation, with no view between them.
constexpr double kLeastRowGap = to_radians(4);
/// A level ring has this many views, within this range of elevations.
constexpr size_t kLeastRowViews = 6;
constexpr double kThickestRow = to_radians(15);
/// The sphere bears a ring out if this share of the views lie within this angle of their place in it.
constexpr double kLeastAgreeingShare = 0.8;
constexpr double kAgreeingAngle = to_radians(25);
/// How far the sphere's guessed angles leave a row's elevation off.
constexpr double kElevationUncertainty = to_radians(8);

double elevation_of(const LaidView& view) { return std::asin(std::clamp(view.viewpoint.z(), -1.0, 1.0)); }

/// The azimuth of a level camera by the way that it faces, which overhead still holds while its place says nothing.
double heading_of(const LaidView& view, double held) {
  const Rotation rotation = rotation_at(view.viewpoint, view.roll - held);
  return std::atan2(-rotation(0, 0), rotation(0, 1));
}

/// From a ring's angles to the sphere's azimuths.
struct Phase {
  double sense = 1;
  double offset = 0;
  std::ptrdiff_t agreeing = 0;
};

Phase phase_of(std::span<const LaidView> ring, std::span<const LaidView> members, double held) {
  Phase best;
  for (const double sense : {1, -1}) {
    std::vector<double> offsets;
    std::complex<double> sum;
    for (const LaidView& view : ring) {
      offsets.push_back(heading_of(members[view.image], held) - sense * azimuth_of(view.viewpoint));
      sum += std::polar(1.0, offsets.back());
    }
    const auto agreeing = std::ranges::count_if(
        offsets, [&](double offset) { return std::abs(wrap_signed(offset - std::arg(sum))) < kAgreeingAngle; });
    best = agreeing > best.agreeing ? Phase{sense, std::arg(sum), agreeing} : best;
  }
  return best;
}

void add_row(Layout& layout, Layout ring, std::span<const LaidView> members, const Phase& phase, double held) {
  const int first = static_cast<int>(layout.views.size());
  const double elevation = median(each_of(members, elevation_of));
  for (const LaidView& view : ring.views) {
    const Viewpoint level = viewpoint_at(phase.offset + phase.sense * azimuth_of(view.viewpoint));
    layout.views.push_back(
        {members[view.image].image, std::cos(elevation) * level + std::sin(elevation) * Viewpoint::UnitZ(),
         wrap_signed(held + view.roll), std::hypot(view.uncertainty, kElevationUncertainty), members.front().row});
  }
  std::ranges::copy(ring.judgement.confidences, std::back_inserter(layout.judgement.confidences));
  for (Reason& reason : ring.judgement.reasons) {
    if (reason.allows != Verdict::kReliable) {
      std::ranges::for_each(reason.views, [&](int& place) { place += first; });
      layout.judgement.add(reason.allows, reason);
    }
  }
}

}  // namespace

int number_rows(std::span<LaidView> views) {
  std::vector<std::pair<double, LaidView*>> rising;
  for (LaidView& view : views) {
    rising.emplace_back(elevation_of(view), &view);
  }
  std::ranges::sort(rising);
  std::vector<int> rows;
  for (size_t end = 1, row = 0; end <= rising.size(); ++end) {
    if (end == rising.size() || rising[end].first - rising[end - 1].first > kLeastRowGap) {
      if (end - rows.size() < kLeastRowViews || rising[end - 1].first - rising[rows.size()].first > kThickestRow) {
        return 1;
      }
      rows.resize(end, static_cast<int>(row++));
    }
  }
  for (size_t i = 0; i < rising.size(); ++i) {
    rising[i].second->row = rows[i];
  }
  return rows.empty() ? 1 : rows.back() + 1;
}

Layout lay_out_in_rows(const Layout& sphere, std::span<const ImageFeatures> images, std::span<const std::string> names,
                       const LayoutOptions& options, Stopwatch& stopwatch) {
  std::vector<LaidView> rough = sphere.views;
  const int rows = number_rows(rough);
  LayoutOptions ring_options = options;
  ring_options.recognise_sphere = false;
  const double held = usual_roll(rough);
  Layout layout;
  layout.space = Space::kSphere;
  for (int row = 0; row < rows; ++row) {
    std::vector<LaidView> members = rough;
    std::erase_if(members, [&](const LaidView& view) { return view.row != row; });
    std::ranges::sort(members, {}, &LaidView::image);
    const std::vector<int> indices = each_of(members, &LaidView::image);
    Layout ring = lay_out_on_circle(pick(images, indices), pick(names, indices), ring_options, stopwatch);
    const Phase phase = phase_of(ring.views, members, held);
    if (ring.standing != Standing::kWholeRing || phase.agreeing < kLeastAgreeingShare * std::ssize(members) ||
        ring.views.size() < members.size()) {
      return {};
    }
    add_row(layout, std::move(ring), members, phase, held);
  }
  layout.standing = Standing::kSoundRows;
  layout.steps.chance = sphere.steps.chance;
  layout.judgement.affirm(
      fmt::format("The views form {} level rows. Each was ordered alone, and the links between them agree.", rows));
  PairGraph graph(images, {});
  layout.words = track_words(graph, match_neighbours(graph, layout.views), options.max_features);
  layout.fit_regions();
  stopwatch.lap("visibility");
  return layout;
}

}  // namespace vantage
