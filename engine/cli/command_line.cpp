#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "core/text.hpp"

namespace grundy::cli {
namespace {

[[noreturn]] void refuse_flag(const Command& command, const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  std::vector<std::string> names;
  for (const Flag& flag : command.every_flag()) names.emplace_back(flag.name);
  std::string hint = engine::suggestion(name.starts_with("--") ? name : '-' + name, names);
  if (hint.empty()) hint = fmt::format("; 'grundy {} --help' lists its flags", command.name);
  throw BadInput(fmt::format("{} has no flag '{}'{}", command.name, engine::printable(name), hint));
}

}  // namespace

Given parse_command_line(const Command& command, std::vector<std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<std::pair<std::string_view, const CLI::Option*>> options;
  for (const Flag& flag : command.every_flag()) {
    const std::string name = flag.name == "--verbose" ? "-v,--verbose" : std::string(flag.name);
    CLI::Option* option =
        flag.value.empty() ? app.add_flag(name)->disable_flag_override()
                           : app.add_option(name)->type_name(std::string(flag.value))->take_all();
    options.emplace_back(flag.name, option);
  }
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw BadInput(engine::printable(error.what()));
  }

  Given given;
  for (const auto& [name, option] : options) {
    if (option->count() != 0) given.flags.emplace(name, option->results());
  }
  bool flags_ended = false;
  for (std::string& word : app.remaining()) {
    if (!flags_ended && word == "--") {
      flags_ended = true;
    } else if (!flags_ended && word.size() > 1 && word[0] == '-' && !engine::is_digit(word[1])) {
      refuse_flag(command, word);
    } else {
      given.operands.push_back(std::move(word));
    }
  }
  if (given.operands.empty() && !command.operand.empty() && !command.operand.starts_with('[')) {
    throw BadInput(fmt::format("{} needs a {}, as in: grundy {}", command.name, command.operand,
                               command.examples.front()));
  }
  return given;
}

}  // namespace grundy::cli
