#pragma once

#include <opencv2/imgproc.hpp>

#include "vantage/detection/photos.h"
#include "vantage/viewpoints/placement.h"

namespace vantage {

/// A photograph that has its place in a model.
struct PlacedPhoto : ViewPlacement {
  int file = 0;
  const ImageFeatures* image = nullptr;
  int model_view = -1;  ///< The training view that is this very picture, if any.
};

/// The photograph at working size, in grey.
inline cv::Mat grey_of(const Photo& photo) {
  cv::Mat grey;
  cv::cvtColor(photo.pixels, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

/// The photograph at about a quarter of that size, which is enough for its colours.
inline cv::Mat colours_of(const Photo& photo) {
  cv::Mat colours = photo.pixels;
  for (int halving = 0; halving < 2 && std::min(colours.cols, colours.rows) > 1; ++halving) {
    cv::resize(colours, colours, colours.size() / 2);
  }
  return colours;
}

inline void mark_unrelated(Photo& photo) {
  photo.status = "unrelated";
  photo.cause = "it matches no view of the object";
}

}  // namespace vantage
