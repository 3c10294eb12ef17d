#include <iostream>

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
              inspect_command(),
              export_command(),
              render_command(),
              gesture_command(),
              reproduce_command(),
              datasets_command(),
              config_command(),
          },
  };
}

int invoke(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const LogLevel talkative = arguments.has("--verbose") ? LogLevel::kDebug : LogLevel::kInfo;
  set_log_level(arguments.has("--quiet") ? LogLevel::kError : talkative);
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
