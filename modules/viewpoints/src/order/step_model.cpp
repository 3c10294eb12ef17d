#include "vantage/viewpoints/step_model.h"

#include <cmath>

#include "tangent_distance.h"
#include "vantage/core/angles.h"
#include "vantage/core/parallel.h"
#include "vantage/core/sequences.h"
#include "vantage/core/statistics.h"
#include "vantage/features/flow.h"

namespace vantage {
namespace {

/// The sine of the elevation at which the curl equals the turn; most cameras look down about this much.
constexpr float kUsualSine = 0.25F;
/// Blocks move by this share of the picture's side per radian.
constexpr float kFlowPerRadian = 0.083F;
/// A prior of weight 1 gains one unit of cost for a step this many radians forwards. The gain is what keeps a tour
/// from folding an object whose back is like its front into half a turn.
constexpr float kGainUnit = 0.135F;
/// Before a fixed camera, the words that two views share and their own matches together weigh this much in a step's
/// width.
constexpr float kWordsWeight = 0.7F;
constexpr float kMatchesWeight = 0.8F;
/// The blocks count this much beside the keypoints.
constexpr float kFlowShare = 0.8F;
/// Keeps the logarithm finite for pictures with nothing in common.
constexpr float kLeastAgreement = 0.001F;
/// Chance is this share of the usual similarity between best partners, within these bounds.
constexpr float kChanceShare = 0.1F;
constexpr float kLeastChance = 0.003F;
constexpr float kMostChance = 0.05F;
/// The curl as a share of the drift. Most cameras look down, so it takes this much to think otherwise.
constexpr float kLooksUp = -0.1F;

float keypoint_reach(const ViewGraph& graph, std::span<const int> views) {
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (const int view : views) {
    for (const Keypoint& keypoint : graph.image(view).keypoints) {
      const double x = (graph.image(view).window.local(keypoint.at) * std::conj(graph.camera_motion().drift)).real();
      count += 1;
      sum += x;
      squares += x * x;
    }
  }
  return static_cast<float>(std::sqrt(std::max(1e-4, squares / count - sum * sum / (count * count))));
}

/// The cues that the matched keypoints give.
StepCues keypoint_cues(const StepModel& model, const ImageFeatures& a, const ImageFeatures& b,
                       std::span<const Match> matches) {
  const float reach = model.reach;
  // What chance would give counts as matches that stand still.
  const float still = model.chance * std::sqrt(static_cast<float>(a.size() * b.size()));
  float total = 1e-6F;
  float leftward = 0;
  float sum_x = 0;
  float sum_xx = 0;
  float sum_dy = 0;
  float sum_xdy = 0;
  for (const Match& match : matches) {
    const Point from = a.window.local(a.keypoints[match.a].at) * std::conj(model.camera_motion.drift);
    const Point to = b.window.local(b.keypoints[match.b].at) * std::conj(model.camera_motion.drift);
    const float weight = match.quality();
    const float x = (from.real() + to.real()) / 2;
    const float dy = to.imag() - from.imag();
    total += weight;
    leftward += weight * (from.real() - to.real()) / reach;
    sum_x += weight * x;
    sum_xx += weight * x * x;
    sum_dy += weight * dy;
    sum_xdy += weight * x * dy;
  }
  // Whatever its depth, a point sinks by x sin(elevation) per radian of turn.
  const float slope =
      (sum_xdy - sum_x * sum_dy / total) / (sum_xx - sum_x * sum_x / total + 0.3F * still * reach * reach);
  return {.similarity = similarity(a, b, matches), .drift = leftward / (total + still), .curl = slope / kUsualSine};
}

}  // namespace

StepCues StepModel::cues(const ViewGraph& graph, int from, int to) const {
  return cues(graph.image(from), graph.image(to), graph.matches(from, to));
}

StepCues StepModel::cues(const ImageFeatures& a, const ImageFeatures& b, std::span<const Match> matches) const {
  if (!camera_motion.fixed) {
    return {similarity(a, b, matches)};
  }
  StepCues cues = keypoint_cues(*this, a, b, matches);
  const Flow flow = measure_flow(a, b, camera_motion.drift);
  cues.outline = std::log(tangent_distance(a.edges, b.edges));
  cues.colour = std::log(tangent_distance(a.colours, b.colours));
  cues.agreement = std::log(flow.agreement + kLeastAgreement);
  cues.flow = flow.leftward / kFlowPerRadian;
  return cues;
}

Step StepModel::step(const StepCues& cues, float shared_words) const {
  const float unshared = -std::log(shared_words + chance);
  const double features =
      camera_motion.fixed ? kWordsWeight * unshared - kMatchesWeight * std::log(cues.similarity + chance) : unshared;
  const double width = features + weights.outline_weight * cues.outline + weights.colour_weight * cues.colour -
                       weights.detail_weight * cues.agreement;
  // The gain levels off at the mean step, so that skipping views to go round twice gains nothing.
  const auto gain = [&](float radians) { return turn * std::tanh(radians / turn) / kGainUnit; };
  const double forward =
      weights.motion_weight * (gain(cues.drift) + kFlowShare * gain(cues.flow)) + weights.curl_weight * gain(cues.curl);
  return {static_cast<float>(width), static_cast<float>(forward), camera_motion.fixed ? 2 * cues.outline : unshared};
}

double StepModel::angle(const StepCues& cues) const {
  if (!camera_motion.fixed) {
    return angle_from_similarity(cues.similarity);
  }
  // Fitted to the true steps between COIL views.
  return to_radians(18.1) * std::sqrt(0.04 - std::log(cues.similarity + 0.01)) *
         std::exp(0.62 * (cues.outline - far_outline) - 0.45 * (cues.agreement - far_agreement));
}

float StepModel::motion(const ViewGraph& graph, int from, int to) const {
  if (!camera_motion.fixed) {
    return 0.5F;
  }
  const StepCues link = keypoint_cues(*this, graph.image(from), graph.image(to), graph.matches(from, to));
  return (std::tanh(link.drift / turn) + std::tanh((weights.curl_weight < 0 ? -link.curl : link.curl) / turn)) / 2;
}

int partners_to_match(std::span<const ImageFeatures> images, std::span<const int> views, const OrderOptions& options) {
  constexpr double kComparisonsPerView = 4e5;  // Of keypoints; they cost a tenth of the view's SIFT.
  double squares = 0;
  for (const int view : views) {
    squares += std::pow(images[view].size(), 2) / std::ssize(views);
  }
  return std::max(options.candidates, static_cast<int>(std::min(72.0, kComparisonsPerView / squares)));
}

StepModel fit_step_model(const ViewGraph& graph, std::span<const int> views, const OrderOptions& options) {
  StepModel model{{graph.camera_motion().fixed, graph.camera_motion().drift},
                  0,
                  keypoint_reach(graph, views),
                  static_cast<float>(kTurn / std::ssize(views)),
                  options};
  const std::vector<int> tied = those_of(views, [&](int view) { return !graph.partners(view).empty(); });
  const auto likeness = [&](int view) { return graph.similarity(view, graph.partners(view).front()); };
  model.chance = std::clamp(kChanceShare * median(each_of(tied, likeness)), kLeastChance, kMostChance);
  if (!model.camera_motion.fixed) {
    return model;
  }
  float agreement = 0;
  float total = 0;
  for (const int view : tied) {
    const int partner = graph.partners(view).front();
    const StepCues cues = keypoint_cues(model, graph.image(view), graph.image(partner), graph.matches(view, partner));
    agreement += cues.drift * cues.curl;
    total += cues.drift * cues.drift;
  }
  if (agreement < kLooksUp * total) {
    model.weights.curl_weight *= -1;
  }
  // Ids say nothing of viewpoints, so most of these pairs are far apart.
  const std::vector<ViewPair> pairs = even_sample(pairs_along(views, 4, true), 32);
  const auto far =
      parallel_map(static_cast<int>(pairs.size()), [&](int i) { return model.cues(graph, pairs[i].a, pairs[i].b); });
  model.far_outline = median(each_of(far, &StepCues::outline));
  model.far_agreement = median(each_of(far, &StepCues::agreement));
  return model;
}

}  // namespace vantage
