#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vantage/results/result.h"

namespace vantage {

struct SpinOptions {
  std::string first{};  ///< The image to start with; empty for rank 0, or for an end of an arc or a path.
  bool reverse = false;
  std::optional<int> frames{};  ///< So many in each row, evenly spaced; by default one for each position.
  std::optional<int> row{};     ///< Only this row of a capture that has several.
};

/// A place from which the object was photographed, with the best of its shots.
struct SpinPosition {
  int view = 0;
  double turn = 0;  ///< Degrees from the spin's first frame, rising in playing order.
};

struct SpinRow {
  std::vector<SpinPosition> positions;
  std::vector<int> frames;  ///< Indices into `positions`. One repeats only where the capture has a gap.
};

struct DroppedView {
  int view = 0;
  std::string reason;
};

/// Which images a spin shows. Every row has the same number of frames.
struct Spin {
  std::vector<SpinRow> rows;  ///< From the lowest.
  bool closed = true;         ///< Whether the last frame leads back to the first.
  bool level = true;          ///< Whether each row turns about one axis, as a path over the sphere does not.
  std::vector<DroppedView> dropped;
  bool reversed = false;  ///< Whether the camera moves to its left, and so the near side to the right.
};

/// The sharpest sound shot of each position, in playing order. An arc or a path can start only at one of its ends.
Spin choose_spin(const Result& result, const SpinOptions& options = {});

}  // namespace vantage
