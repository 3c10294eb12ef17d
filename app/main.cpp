#include <malloc.h>

#include <iostream>
#include <opencv2/core/utility.hpp>

#include "cli/parser.h"
#include "commands.h"
#include "configure.h"
#include "vantage/core/error.h"
#include "vantage/core/log.h"
#include "vantage/core/parallel.h"

namespace vantage {
namespace {

constexpr int kMostThreads = 4096;

Command program() {
  return {
      .name = "vantage",
      .summary = "Recover the viewpoints of unordered photographs, and name the fingers and gestures of hands",
      .examples = {"vantage run --images photos --out result",
                   "vantage place result/model.vantage --images more --out placed", "vantage run --help"},
      .subcommands =
          {
              run_command(),
              place_command(),
              batch_command(),
              demo_command(),
              inspect_command(),
              export_command(),
              render_command(),
              fit_command(),
              check_command(),
              infer_command(),
              gesture_command(),
              reproduce_command(),
              datasets_command(),
              config_command(),
          },
  };
}

void tune_libraries() {
  // Images are processed side by side, which beats splitting each one over the threads.
  cv::setNumThreads(0);
  // SIFT frees its scale space after every image; returning that to the system would cost a page fault per 4 KiB.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

int invoke(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const LogLevel talkative = arguments.has("--verbose") ? LogLevel::kDebug : LogLevel::kInfo;
  set_log_level(arguments.has("--quiet") ? LogLevel::kError : talkative);
  tune_libraries();
  set_thread_count(arguments.integer("--threads", 0, kMostThreads).value_or(0));
  const int status = invocation.command->run(arguments, configure(arguments));
  if (!std::cout.flush()) {
    throw InputError("cannot write to standard output");
  }
  return status;
}

}  // namespace
}  // namespace vantage

int main(int argc, char** argv) {
  return vantage::exit_status_of([&] {
    const vantage::Command program = vantage::program();
    const auto invocation = vantage::parse_command_line(program, argc, argv);
    return invocation ? vantage::invoke(*invocation) : vantage::kExitDone;
  });
}
