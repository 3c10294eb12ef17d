#pragma once

#include <span>
#include <vector>

#include "turn.h"

namespace vantage {

struct Averaged {
  std::vector<Attitude> attitudes;
  double stretch = 1;              ///< True angles over guessed ones.
  std::vector<double> agreements;  ///< Per turn, from 1 if the attitudes explain it to 0.
};

/// Robust rotation averaging by Gauss-Newton; only the first `moving` attitudes move. A turn's axis and roll are
/// precise and its angle is not, but the roll gathered round a loop is the area inside it (Gauss-Bonnet), which fixes
/// the angles.
Averaged average_turns(std::vector<Attitude> start, int moving, std::span<const Turn> turns);

}  // namespace vantage
