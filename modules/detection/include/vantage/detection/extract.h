#pragma once

#include <optional>

#include "vantage/detection/image_set.h"

namespace vantage {

/// How many pixels to spend on a photograph, beyond those of its working size.
struct Resolution {
  int side = 0;  ///< Its detailed part is shrunk to the area of a square with this side.
  int keypoints = 0;
  double contrast = 0;  ///< SIFT's threshold. Faint keypoints cost time even where stronger ones crowd them out.

  /// The longer side to decode, which leaves room for the detail to fill a part of the picture.
  [[nodiscard]] int decoded_side() const { return 2 * side; }
};

/// Gives each of `views` new keypoints: from its file at a resolution or, without one, from its working copy. An image
/// that is left with next to none gets the status no_features.
void extract_keypoints(ImageSet& set, std::span<const int> views, const FeatureOptions& options,
                       const std::optional<Resolution>& resolution);

/// The same for one decoded picture. Its window stays as it is.
void find_keypoints(ImageFeatures& features, const LoadedImage& image, const Framing& framing, FeatureOptions options,
                    const Resolution& resolution);

}  // namespace vantage
