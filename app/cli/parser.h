#pragma once

#include <optional>

#include "cli/command.h"

namespace vantage {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
};

/// The command that the user chose; nothing after printing help or the version. Bad usage is an InputError.
std::optional<Invocation> parse_command_line(const Command& program, int count, const char* const* words);

}  // namespace vantage
