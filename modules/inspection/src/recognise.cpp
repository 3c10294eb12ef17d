#include "recognise.h"

#include <algorithm>

#include "vantage/features/match.h"

namespace vantage {
namespace {

struct WordMatch {
  float cost = 0;
  int keypoint = 0;
  int feature = 0;
};

/// How far a keypoint of `view` may lie from the place that was copied, in windows. It grows with the turn from the
/// source view, and is zero if there is no copy.
float reach_in(const ObjectModel& model, int view, const FarPatch& source) {
  if (!source.is_copy()) {
    return 0;
  }
  const double apart = (model.visibility.viewpoints[view] - model.visibility.viewpoints[source.view]).norm();
  return apart < kBesideTheSource ? static_cast<float>(kSourceReach + kSourceReachPerRadian * apart) : 0;
}

}  // namespace

std::vector<int> far_views(const ObjectModel& model, const Viewpoint& viewpoint) {
  const int sampled = std::min(model.size(), kMostFarViews);
  std::vector<int> views;
  for (int k = 0; k < sampled; ++k) {
    if (const int view = k * model.size() / sampled;
        model.visibility.viewpoints[view].dot(viewpoint) < std::cos(kFarAway)) {
      views.push_back(view);
    }
  }
  return views;
}

FarPatch find_far_patch(const ModelTextures& textures, std::span<const int> views, const Texture& texture,
                        Point middle) {
  const Patch patch(texture, middle);
  const auto patch_at = [&](int view, Point shift) {
    const Patch::Found found = patch.best_beside(textures[view], shift);
    return FarPatch{view, shift, middle + found.shift, found.difference};
  };
  std::vector<FarPatch> tried;
  for (const int view : views) {
    tried.push_back(patch_at(view, patch.search(textures[view])));
    // The search can miss a copy that the patch only overlaps, so the same place is tried too: a part of a wrong frame
    // has not moved.
    tried.push_back(patch_at(view, 0));
  }
  std::ranges::stable_sort(tried, {}, &FarPatch::difference);
  FarPatch best;
  for (const FarPatch& rough : std::span(tried).first(std::min<size_t>(tried.size(), kRefinedPlaces))) {
    for (const float down : {0.0F, -kRefiningStep, kRefiningStep}) {
      for (const float across : {0.0F, -kRefiningStep, kRefiningStep}) {
        best =
            std::ranges::min(best, patch_at(rough.view, rough.shift + Point(across, down)), {}, &FarPatch::difference);
      }
    }
  }
  return best;
}

KeypointFeatures recognise(const ModelTextures& textures, std::span<const int> views, const ImageFeatures& image,
                           const Texture& texture, std::span<const int> keypoints, const FarPatch& source,
                           KeypointFeatures features) {
  const ObjectModel& model = textures.model();
  Descriptors descriptors;
  for (const int keypoint : keypoints) {
    descriptors.push_back(image.descriptors[keypoint]);
  }
  std::vector<WordMatch> candidates;
  for (const int view : views) {
    const ImageFeatures& far = model.images[view];
    const float reach = far.window.unit() * reach_in(model, view, source);
    const float loose = view == source.view ? kWordAtTheSource : kMatchLimit;
    const DotProducts products(descriptors, far.descriptors);
    for (int row = 0; row < descriptors.size(); ++row) {
      const Point expected =
          textures[view].point_of(texture.pixel_of(image.keypoints[keypoints[row]].at) + source.shift);
      for (int column = 0; column < far.size(); ++column) {
        const float limit =
            kDescriptorNorm * (std::norm(far.keypoints[column].at - expected) < reach * reach ? loose : kCloseWord);
        const auto square = static_cast<float>(descriptors.squared_norm(row) + far.descriptors.squared_norm(column) -
                                               2 * products.row(row)[column]);
        if (const int feature = model.words.detected[view][column]; square < limit * limit && feature >= 0) {
          candidates.push_back({square / (limit * limit), keypoints[row], feature});
        }
      }
    }
  }
  std::ranges::stable_sort(candidates, {}, &WordMatch::cost);
  std::vector<bool> retested(features.size());
  for (const WordMatch& candidate : candidates) {
    if (!retested[candidate.keypoint] && std::ranges::count(features, candidate.feature) == 0) {
      features[candidate.keypoint] = candidate.feature;
      retested[candidate.keypoint] = true;
    }
  }
  return features;
}

}  // namespace vantage
