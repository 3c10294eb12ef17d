#include "saved_result.h"

#include "vantage/results/original_files.h"
#include "vantage/results/read.h"

namespace vantage {

std::vector<Parameter> with_result_parameters(std::vector<Parameter> others) {
  others.insert(others.begin(), {.name = "RESULT", .help = "A folder that `run` or `place` wrote", .required = true});
  others.push_back({.name = "--images", .value = "DIR", .help = "Where the images are, if they have moved"});
  return others;
}

Result saved_result(const Arguments& arguments) {
  Result result = read_result(arguments.path("RESULT"));
  if (arguments.has("--images")) {
    set_image_source(result, arguments.path("--images"));
  }
  require_unchanged_originals(result);
  return result;
}

std::vector<std::filesystem::path> result_inputs(const Arguments& arguments, const Result& result) {
  std::vector<std::filesystem::path> inputs{arguments.path("RESULT") / "summary.json", result.image_folder};
  for (const ViewResult& view : result.views) {
    inputs.insert(inputs.end(), {view.source.path, view.source.mask});
  }
  return inputs;
}

OutputFolder folder_beside_result(std::string_view kind, const Arguments& arguments, const std::string& option,
                                  const Result& result) {
  return OutputFolder(arguments.path(option), kind, result_inputs(arguments, result));
}

}  // namespace vantage
