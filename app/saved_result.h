#pragma once

#include "cli/command.h"
#include "vantage/io/output_folder.h"
#include "vantage/results/result.h"

namespace vantage {

/// RESULT, then `others`, then --images: for the commands that start from a finished result.
std::vector<Parameter> with_result_parameters(std::vector<Parameter> others);

/// The views and the verdict in RESULT, with --images as their folder if it is given. An original that has changed
/// since is an InputError.
Result saved_result(const Arguments& arguments);

/// What no output made from a result may replace: the result and its images.
std::vector<std::filesystem::path> result_inputs(const Arguments& arguments, const Result& result);

/// The folder that `option` names, which may replace neither the result nor its images.
OutputFolder folder_beside_result(std::string_view kind, const Arguments& arguments, const std::string& option,
                                  const Result& result);

}  // namespace vantage
