#pragma once

#include <iosfwd>

#include "vantage/results/result.h"

namespace vantage {

/// Notes what each placed view's picture or video and its mask hold now.
void fingerprint_originals(Result& result);

/// An InputError names the first of those files that holds something else by now. One that has gone is not judged, nor
/// is a result without fingerprints.
void require_unchanged_originals(const Result& result);

/// Writes originals.csv: each placed view's fingerprint and mask.
void write_original_rows(std::ostream& out, const Result& result);

}  // namespace vantage
