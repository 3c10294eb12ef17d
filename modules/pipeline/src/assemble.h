#pragma once

#include <span>

#include "inspect.h"
#include "vantage/results/result.h"

namespace vantage {

/// The views, cameras, features and errors of a result. Every image that `placed` lacks must have a status.
Result assemble_result(const ObjectModel& model, const ImageSet& set, const Solution& placed,
                       std::span<const JudgedPicture> judged, const Findings& findings);

/// Judges the doubts, and lists their images as the result does.
void set_verdict(Result& result, const ImageSet& set, const Solution& placed, std::vector<Doubt> doubts,
                 const std::string& affirmation);

/// For a result of `place`, whose reference views are not among its own.
void add_reference_previews(Result& result, const ObjectModel& model, const Findings& findings);

}  // namespace vantage
