#pragma once

#include "cli/command.h"

namespace vantage {

// Each is defined in the file of the same name, and listed in main.cpp.
Command batch_command();
Command config_command();
Command datasets_command();
Command demo_command();
Command gesture_command();
Command export_command();
Command infer_command();
Command inspect_command();
Command place_command();
Command render_command();
Command reproduce_command();
Command run_command();

// In matrix_commands.cpp.
Command check_command();
Command fit_command();

}  // namespace vantage
