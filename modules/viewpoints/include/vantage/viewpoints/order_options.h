#pragma once

namespace vantage {

/// The weights of a fixed camera's priors, beside 1.5 for the features that two views share. They were chosen to make
/// the true orders of the COIL objects likely, in even and in uneven steps.
struct OrderOptions {
  double motion_weight = 0.67;  ///< The near surface always moves the same way.
  double curl_weight = 0.19;    ///< Seen from above, the picture always turns the same way.
  double outline_weight = 0.8;
  double colour_weight = 0.07;
  double detail_weight = 0.8;  ///< Blocks of pixels are found again in the next view.

  double unevenness = 0.6;  ///< The price of a change in the size of the steps.
  int candidates = 8;       ///< The least number of other views that each is matched with.
};

}  // namespace vantage
