#include "solution.h"

#include <map>

#include "vantage/core/log.h"
#include "vantage/viewpoints/rows.h"
#include "vantage/viewpoints/sphere/measured_layout.h"
#include "vantage/viewpoints/sphere/recognition.h"

namespace vantage {
namespace {

Prospects prospects_of(const CaptureFeatures& capture, const CaptureOptions& options) {
  const bool ours = options.method == Method::kTracks && std::ssize(capture.images) >= kLeastViews;
  Prospects prospects;
  prospects.spare_pixels = ours && has_spare_pixels(capture);
  prospects.suits_cameras = ours && options.cameras && options.measure_angles && suits_cameras(capture);
  if (ours && options.space == SpaceChoice::kAuto) {
    prospects.plainly_sphere = is_plainly_sphere(capture.images);
  } else {
    prospects.required = options.space == SpaceChoice::kSphere ? Space::kSphere : Space::kCircle;
  }
  return prospects;
}

LayoutOptions layout_options(const Config& config) {
  return {.order = config.order,
          .fit = seeded_fit(config),
          .words = config.capture.words,
          .refit_arcs = config.capture.refit_arcs,
          .max_features = config.capture.max_features,
          .measure_angles = config.capture.measure_angles,
          .recognise_sphere = config.capture.space == SpaceChoice::kAuto};
}

Layout lay_out(const CaptureFeatures& capture, Space space, const Config& config, Stopwatch& stopwatch) {
  const LayoutOptions options = layout_options(config);
  if (std::ssize(capture.images) < kLeastViews) {
    return lay_out_unordered(capture.images);
  }
  if (config.capture.method == Method::kWords) {
    return lay_out_by_words(capture.images, space, options, stopwatch);
  }
  return (space == Space::kCircle ? lay_out_on_circle : lay_out_on_sphere)(capture.images, capture.names, options,
                                                                           stopwatch);
}

/// The same cameras for the images of another look at the same files.
CaptureCameras renumbered(const CaptureCameras& cameras, const CaptureFeatures& from, const CaptureFeatures& to) {
  std::vector<int> image_of(from.photos.size(), -1);
  for (int image = 0; image < std::ssize(from.copies); ++image) {
    image_of[from.copies[image].front()] = image;
  }
  CaptureCameras moved;
  std::vector<int> images;
  for (const std::vector<int>& copies : to.copies) {
    images.push_back(image_of[copies.front()]);
    moved.keypoints.push_back(images.back() < 0 ? ImageFeatures() : cameras.keypoints[images.back()]);
  }
  moved.mapping.scene = select_views(cameras.mapping.scene, images);
  return moved;
}

}  // namespace

CaptureSolution choose_layout(CaptureFeatures capture, std::span<const ImageFile> files, const Config& config,
                              Stopwatch& stopwatch) {
  const Prospects prospects = prospects_of(capture, config.capture);
  std::map<Resolution, CaptureFeatures> captures;
  captures.emplace(Resolution::kWorking, std::move(capture));
  std::vector<Candidate> tried;
  std::vector<Layout> layouts;
  const CaptureFeatures& working = captures.at(Resolution::kWorking);
  std::optional<CaptureCameras> cameras;
  while (const std::optional<Proposal> proposal = propose_candidate(tried, prospects)) {
    if (proposal->resolution == Resolution::kScene) {
      const Layout& first = layouts[layouts.front().views.empty() && layouts.size() > 1 ? 1 : 0];
      cameras = measure_cameras(working, files, first);
      stopwatch.lap("cameras");
      layouts.push_back(lay_out_by_cameras(cameras->mapping, first, working.images, working.names, prospects.required,
                                           layout_options(config)));
      stopwatch.lap("visibility");
    } else if (proposal->in_rows) {
      const CaptureFeatures& seen = captures.at(proposal->resolution);
      layouts.push_back(lay_out_in_rows(layouts[choose_candidate(tried)], seen.images, seen.names,
                                        layout_options(config), stopwatch));
    } else {
      if (!captures.contains(proposal->resolution)) {
        log_info("The result is in doubt; trying a " + proposal_name(*proposal));
        captures.emplace(proposal->resolution, detect_capture(files, config.features, proposal->resolution));
        stopwatch.lap("features");
      }
      layouts.push_back(lay_out(captures.at(proposal->resolution), proposal->space, config, stopwatch));
    }
    Layout& layout = layouts.back();
    tried.push_back({*proposal, layout.standing, layout.judgement.verdict(), layout.off_circle,
                     layout.turntable.has_value(),
                     number_rows(layout.views) > 1 && config.capture.method == Method::kTracks});
  }

  const int best = choose_candidate(tried);
  Layout& layout = layouts[best];
  const bool by_cameras = tried[best].proposal.resolution == Resolution::kScene;
  CaptureFeatures& chosen = captures.at(by_cameras ? Resolution::kWorking : tried[best].proposal.resolution);
  if (cameras && !by_cameras) {
    cameras = renumbered(*cameras, working, chosen);
    check_against_cameras(layout, cameras->mapping.scene, chosen.names);
  } else if (!cameras && prospects.suits_cameras && layout.turntable) {
    cameras.emplace().mapping.scene = turntable_cameras(chosen, layout, *layout.turntable);
    stopwatch.lap("cameras");
  }
  return {std::move(chosen), std::move(layout), tried, std::move(cameras).value_or(CaptureCameras())};
}

}  // namespace vantage
