#include "training.h"

#include <fmt/core.h>

#include <algorithm>

#include "vantage/core/sequences.h"

namespace vantage {
namespace {

/// Views at the very viewpoint of the one before them are repeats.
void mark_repeats(Result& result, Judgement& judgement) {
  std::vector<int> repeats;
  for (int rank = 1; rank < std::ssize(placed_views(result)); ++rank) {
    const ViewResult& before = result.views[rank - 1];
    if (result.views[rank].viewpoint == before.viewpoint) {
      result.views[rank].duplicate_of = before.duplicate_of >= 0 ? before.duplicate_of : rank - 1;
      repeats.push_back(rank);
    }
  }
  if (!repeats.empty()) {
    const ViewResult& first = result.views[repeats.front()];
    const std::string others =
        repeats.size() > 1 ? fmt::format(", and {} more images repeat a view", repeats.size() - 1) : "";
    judgement.add(Verdict::kReliable, {"duplicates",
                                       fmt::format("{} shows the same view as {}{}.", first.image,
                                                   result.views[first.duplicate_of].image, others),
                                       repeats});
  }
}

/// The layout can be sound while most of what was shot is missing from it.
void weigh_lost_files(const CaptureFeatures& capture, Judgement& judgement) {
  const auto lost = std::ranges::count_if(capture.photos, [](const Photo& photo) { return photo.pixels.empty(); });
  if (2 * lost > std::ssize(capture.photos)) {
    judgement.add(Verdict::kAmbiguous,
                  {"lost_files",
                   fmt::format("{} of the {} files could not be read, so much of the capture may be missing. Copy "
                               "them again.",
                               lost, capture.photos.size()),
                   {}});
  }
}

}  // namespace

ObjectModel take_model(CaptureSolution& solution, std::span<const ImageFile> files) {
  CaptureFeatures& capture = solution.capture;
  Layout& layout = solution.layout;
  ObjectModel model;
  model.feature_options = capture.options;
  model.framing = capture.framing;
  model.steps = layout.steps;
  model.closed = layout.closed;
  model.reliable = layout.judgement.verdict() == Verdict::kReliable;
  model.visibility = {layout.space, layout.viewpoints(), std::move(layout.regions)};
  model.vocabulary = std::move(layout.words.vocabulary);
  for (int place = 0; const LaidView& view : layout.views) {
    const Photo& photo = capture.photo_of(view.image);
    model.views.push_back({photo.fingerprint, grey_of(photo), std::move(layout.words.detected[view.image]),
                           layout.judgement.confidences[place++], view.roll, view.uncertainty, view.row,
                           files[capture.copies[view.image].front()].name, colours_of(photo)});
    model.images.push_back(std::move(capture.images[view.image]));
  }
  std::vector<int> order = each_of(layout.views, &LaidView::image);
  model.scene = select_views(solution.cameras.mapping.scene, order);
  if (!solution.cameras.keypoints.empty()) {
    model.scene_keypoints = pick(solution.cameras.keypoints, order);
  }
  return model;
}

std::vector<PlacedPhoto> training_photos(CaptureSolution& solution, const ObjectModel& model) {
  CaptureFeatures& capture = solution.capture;
  std::vector<PlacedPhoto> placed;
  std::vector<char> has_place(capture.photos.size());
  for (int place = 0; place < model.size(); ++place) {
    for (const int file : capture.copies[solution.layout.views[place].image]) {
      placed.push_back({model.placement(place), file, &model.images[place], place});
      has_place[file] = 1;
    }
  }
  for (const int image : solution.layout.other_object) {
    for (const int file : capture.copies[image]) {
      capture.photos[file].status = "other_object";
      capture.photos[file].cause = "it belongs to a group of views of something else";
    }
  }
  for (size_t file = 0; file < has_place.size(); ++file) {
    if (has_place[file] == 0 && capture.photos[file].status.empty()) {
      mark_unrelated(capture.photos[file]);
    }
  }
  return placed;
}

void add_verdict(Result& result, const CaptureSolution& solution, std::span<const PlacedPhoto> placed) {
  Judgement judgement = solution.layout.judgement;
  for (Reason& reason : judgement.reasons) {
    for (int& view : reason.views) {
      view = static_cast<int>(std::ranges::lower_bound(placed, view, {}, &PlacedPhoto::model_view) - placed.begin());
    }
  }
  mark_repeats(result, judgement);
  weigh_lost_files(solution.capture, judgement);
  result.verdict = judgement.verdict();
  result.reasons = std::move(judgement.reasons);
  result.search_errors = solution.layout.search_errors;
  const Candidate* winner = &solution.candidates[choose_candidate(solution.candidates)];
  for (const Candidate& candidate : solution.candidates) {
    result.candidates.push_back({proposal_name(candidate.proposal), standing_phrase(candidate.standing),
                                 candidate.verdict, &candidate == winner});
  }
  result.choice = explain_choice(solution.candidates);
}

}  // namespace vantage
