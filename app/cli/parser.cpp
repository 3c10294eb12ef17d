#include "cli/parser.h"

#include <CLI/CLI.hpp>

#include "vantage/core/error.h"
#include "vantage/core/text.h"

namespace vantage {
namespace {

std::vector<Parameter> parameters_of(const Command& command) {
  std::vector<Parameter> all = command.parameters;
  if (std::ranges::find(all, "CONFIG", &Parameter::name) == all.end()) {
    all.push_back({"--config", "FILE", "A YAML config; `vantage config` prints every key"});
  }
  all.push_back({"--threads", "N", "Use at most N threads (default: one per core)"});
  all.push_back({"--quiet", "", "Log only errors"});
  all.push_back({"--verbose", "", "Also log each stage"});
  return all;
}

bool is_flag(const Parameter& parameter) { return parameter.name.starts_with('-') && parameter.value.empty(); }

void declare_command(CLI::App& app, const Command& command) {
  std::string footer = command.examples.empty() ? "" : "Examples:";
  for (const std::string& example : command.examples) {
    footer += "\n  " + example;
  }
  app.footer(footer);
  app.require_subcommand(0, 1);
  for (const Command& child : command.subcommands) {
    declare_command(*app.add_subcommand(child.name, child.summary)->group("Commands"), child);
  }
  if (!command.run) {
    return;
  }
  for (const Parameter& parameter : parameters_of(command)) {
    CLI::Option* option = is_flag(parameter) ? app.add_flag(parameter.name, parameter.help)
                                             : app.add_option(parameter.name, CLI::callback_t(), parameter.help);
    option->type_name(parameter.value)->required(parameter.required);
  }
  app.add_option("--set", CLI::callback_t(), "Set a config key; may be repeated")
      ->type_name("KEY=VALUE")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

Arguments arguments_of(const CLI::App& app, const Command& command) {
  Arguments arguments;
  for (const Parameter& parameter : parameters_of(command)) {
    const std::vector<std::string>& given = app.get_option(parameter.name)->results();
    if (given.size() > 1 && !is_flag(parameter)) {
      throw InputError(parameter.name + " is given more than once");
    }
    if (given.empty() || (is_flag(parameter) && !app.get_option(parameter.name)->as<bool>())) {
      continue;
    }
    arguments.values[parameter.name] = is_flag(parameter) ? "true" : given.front();
    if (!parameter.key.empty()) {
      arguments.keys[parameter.name] = parameter.key;
    }
  }
  arguments.assignments = app.get_option("--set")->results();
  return arguments;
}

}  // namespace

std::optional<Invocation> parse_command_line(const Command& program, int count, const char* const* words) {
  CLI::App root(program.summary, program.name);
  root.set_version_flag("--version", program.name + " " VANTAGE_VERSION);
  declare_command(root, program);
  std::string fault;
  try {
    root.parse(count, words);
  } catch (const CLI::Success& request) {
    root.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }
  const CLI::App* app = &root;
  const Command* command = &program;
  std::string full_name = program.name;
  while (!app->get_subcommands().empty()) {
    app = app->get_subcommands().front();
    command = &*std::ranges::find(command->subcommands, app->get_name(), &Command::name);
    full_name += " " + command->name;
  }
  if (!command->run) {
    fault = app->remaining().empty() ? "expected a command:" : in_quotes(app->remaining().front()) + " is not one of:";
    for (const Command& child : command->subcommands) {
      fault += " " + child.name;
    }
  }
  if (!fault.empty()) {
    throw InputError(fault + "; see `" + full_name + " --help`");
  }
  return Invocation{command, arguments_of(*app, *command)};
}

}  // namespace vantage
