#pragma once

#include <string>

#include "vantage/results/result.h"

namespace vantage {

/// A few lines for a terminal: the verdict, its reasons, what was left out or flagged, and the error against the truth.
std::string result_text(const Result& result);

/// What that gives for a result of `place`: PASS or FAIL, each image with its reason, the failed ones first, and then
/// the verdict on their placement. Many passes are only counted.
std::string pass_or_fail_text(const Result& result);

/// `text` with each control character as '?', since a terminal would obey it.
std::string printable(std::string text);

}  // namespace vantage
