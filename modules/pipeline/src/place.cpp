#include "assemble.h"
#include "cameras/cameras.h"
#include "vantage/core/sequences.h"
#include "vantage/images/white.h"
#include "vantage/pipeline/analyse.h"

namespace vantage {
namespace {

/// A photograph that the model was built from keeps its place. Those that show another object are given their status.
std::vector<PlacedPhoto> place_photos(const ObjectModel& model, std::span<Photo> photos) {
  std::vector<PlacedPhoto> placed;
  std::vector<int> new_files;
  std::vector<const ImageFeatures*> new_pictures;
  for (int file = 0; file < std::ssize(photos); ++file) {
    if (!photos[file].status.empty()) {
      continue;
    }
    const auto same = std::ranges::find(model.views, photos[file].fingerprint, &ModelView::fingerprint);
    if (const auto view = static_cast<int>(same - model.views.begin()); view < model.size()) {
      placed.push_back({model.placement(view), file, &model.images[view], view});
    } else {
      new_files.push_back(file);
      new_pictures.push_back(&photos[file].features);
    }
  }
  KnownViews known{model.images, {}, model.vocabulary, model.visibility, model.steps, model.closed};
  for (int view = 0; view < model.size(); ++view) {
    known.views.push_back(model.placement(view));
  }
  for (int i = 0; std::optional<ViewPlacement> & found : place_pictures(known, new_pictures)) {
    if (found) {
      placed.push_back({std::move(*found), new_files[i], new_pictures[i]});
    } else {
      mark_unrelated(photos[new_files[i]]);
    }
    ++i;
  }
  return placed;
}

std::vector<PlacedPhoto> ranked(std::vector<PlacedPhoto> placed, const ObjectModel& model,
                                std::span<const Photo> photos) {
  // Views that share a viewpoint go by content, so that file names cannot sway the ranks.
  std::ranges::stable_sort(placed, {}, [&](const PlacedPhoto& photo) { return photos[photo.file].fingerprint; });
  std::vector<Viewpoint> viewpoints = each_of(placed, &PlacedPhoto::viewpoint);
  return pick(placed, playing_order(model.visibility, model.closed, viewpoints));
}

void add_verdict(Result& result, const ObjectModel& model) {
  std::vector<double> confidences;
  std::vector<std::string> names;
  for (const ViewResult& view : placed_views(result)) {
    confidences.push_back(view.confidence);
    names.push_back(view.image);
  }
  Judgement judgement = judge_placements(model.reliable, confidences, names);
  result.verdict = judgement.verdict();
  result.reasons = std::move(judgement.reasons);
}

}  // namespace

Result place_images(const ObjectModel& model, std::span<const ImageFile> pictures) {
  Stopwatch stopwatch;
  const std::vector<ImageFile> files = with_white(pictures, model.white);
  std::vector<Photo> photos = read_photos(files, model.framing, model.feature_options);
  stopwatch.lap("features");

  std::vector<PlacedPhoto> placed = place_photos(model, photos);
  const Reconstruction scene = place_cameras(model, files, photos, placed);
  placed = ranked(std::move(placed), model, photos);
  stopwatch.lap("place");

  Findings findings = find_defects(model, photos, placed);
  find_errors(model, findings);
  stopwatch.lap("errors");

  Result result = assemble_result(model, files, photos, placed, findings);
  result.scene = select_views(scene, each_of(placed, &PlacedPhoto::file));
  add_reference_previews(result, model, findings);
  add_verdict(result, model);
  result.times = stopwatch.times();
  return result;
}

}  // namespace vantage
