#include "inspect.h"

#include <opencv2/imgproc.hpp>

namespace vantage {

cv::Mat grey_of(const Image& image) {
  cv::Mat grey;
  cv::cvtColor(image.pixels, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

cv::Mat colours_of(const Image& image) {
  cv::Mat colours = image.pixels;
  for (int halving = 0; halving < 2 && std::min(colours.cols, colours.rows) > 1; ++halving) {
    cv::resize(colours, colours, colours.size() / 2);
  }
  return colours;
}

Findings find_defects(const ObjectModel& model, const ImageSet& set, const Solution& placed,
                      std::span<const int> model_views) {
  Findings findings;
  for (const int view : placed.order) {
    const int own = model_views[view];
    findings.queries.push_back({&set.features[view], own >= 0 ? model.views[own].grey : grey_of(set.images[view]),
                                own >= 0 ? model.views[own].colours : colours_of(set.images[view]),
                                placed.visibility.viewpoints[view], placed.words.detected[view], own});
  }
  findings.checks = check_pixels(model, findings.queries);
  return findings;
}

}  // namespace vantage
