#pragma once

#include <span>

#include "vantage/viewpoints/layout.h"

namespace vantage {

/// Numbers the rows from the lowest, if the views lie on several level rings, and returns how many there are. Otherwise
/// all stay in row 0.
int number_rows(std::span<LaidView> views);

/// Orders and measures each row of a sphere again as a turntable's ring, which tells look-alike sides apart better and
/// gives finer angles. The sphere says how the rings lie to each other, and must bear them out.
Layout lay_out_in_rows(const Layout& sphere, std::span<const ImageFeatures> images, std::span<const std::string> names,
                       const LayoutOptions& options, Stopwatch& stopwatch);

}  // namespace vantage
