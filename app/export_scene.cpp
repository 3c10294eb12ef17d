#include <fmt/format.h>

#include <iostream>

#include "export_commands.h"
#include "saved_result.h"
#include "vantage/core/error.h"
#include "vantage/core/log.h"
#include "vantage/outputs/exports/scene.h"
#include "vantage/pipeline/scene.h"
#include "vantage/results/scene_io.h"

namespace vantage {
namespace {

int export_scene(const Arguments& arguments, const Settings& /*config*/) {
  Result result = result_to_export(arguments);
  read_result_scene(arguments.path("RESULT"), result);
  OutputFolder out = folder_beside_result("export scene", arguments, "--out", result);
  require_no_derived_files(arguments.path("--out"));
  refine_scene(result);
  const std::size_t cameras = result.scene.posed().size();
  if (cameras == 0) {
    throw InputError(fmt::format(
        "no view of {} has a measured camera. That takes photographs of 300 pixels or more, at most about 20° apart, "
        "of an object or surroundings with some texture; a result of release 1.0.0 must be run again",
        arguments.path("RESULT").string()));
  }
  write_scene(out, result);
  std::vector<std::string> left_out;
  for (int view = 0; view < std::ssize(result.views); ++view) {
    if (view >= result.scene.views() || !result.scene.poses[view]) {
      left_out.push_back(result.views[view].image);
    }
  }
  if (!left_out.empty()) {
    out.write("left_out.txt", fmt::format("{}\n", fmt::join(left_out, "\n")));
    log_warning(fmt::format("{} images, such as {}, have no measured camera; left_out.txt names them", left_out.size(),
                            left_out.front()));
  }
  out.commit();
  std::cout << fmt::format("{} cameras and {} points are in {}\n", cameras, result.scene.points.size(),
                           arguments.path("--out").string());
  return kExitDone;
}

}  // namespace

Command scene_subcommand() {
  return {
      .name = "scene",
      .summary = "Write cameras, points and undistorted images for a Gaussian splat, a NeRF or a mesh",
      .examples = {"vantage export scene result --out scene"},
      .parameters = with_result_parameters({
          {.name = "--out", .value = "DIR", .help = "The folder for the scene", .required = true},
      }),
      .run = export_scene,
  };
}

}  // namespace vantage
