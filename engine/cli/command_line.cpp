#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <getopt.h>

#include <algorithm>
#include <sstream>

#include "text/text.hpp"

namespace grundy::cli {
namespace {

[[noreturn]] void refuse_flag(const Command& command, const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  std::vector<std::string> names;
  for (const Flag& flag : command.every_flag()) names.emplace_back(flag.name);
  std::vector<std::string> owners;
  for (const Command& other : all_commands()) {
    if (std::ranges::count(other.flags, name, &Flag::name) != 0) owners.emplace_back(other.name);
  }
  std::string hint = owners.empty()
                         ? engine::suggestion(name.starts_with("--") ? name : '-' + name, names)
                         : "; it is for " + engine::joined(owners, ", ");
  if (hint.empty()) hint = fmt::format("; 'grundy {} --help' lists its flags", command.name);
  throw BadInput(fmt::format("{} has no flag '{}'{}", command.name, engine::printable(name), hint));
}

}  // namespace

CommandLine::CommandLine(const Command& command, std::vector<std::string> words) {
  const std::vector<Flag> flags = command.every_flag();
  std::vector<option> options;
  options.reserve(flags.size() + 1);
  // Each name is a literal, so it ends with a null.
  for (const Flag& flag : flags)
    options.push_back(
        {&flag.name[2], flag.value.empty() ? no_argument : required_argument, nullptr, 0});
  options.emplace_back();
  std::vector<char*> argv{nullptr};
  for (std::string& word : words) argv.push_back(word.data());
  const int count = static_cast<int>(argv.size());
  bool flags_ended = false;
  while (optind < count) {
    const std::string word = argv[optind];
    const std::string name = word == "-v" ? "--verbose" : word.substr(0, word.find('='));
    if (flags_ended || word.size() < 2 || word[0] != '-' || engine::is_digit(word[1])) {
      operands_.emplace_back(argv[optind++]);
      continue;
    }
    // An abbreviation would stop working when a flag is added.
    if (word != "--" && std::ranges::count(flags, name, &Flag::name) == 0)
      refuse_flag(command, word);
    const int found = getopt_long(count, argv.data(), "+:v", options.data(), nullptr);
    if (found == ':')
      throw BadInput(fmt::format("{} needs a value, {}", name, flag_for(name.substr(2)).value));
    if (found == '?') throw BadInput(name + " takes no value");
    flags_ended = found == -1;
    if (!flags_ended) flags_[name].emplace_back(optarg != nullptr ? optarg : "");
  }
  if (operands_.empty() && !command.operand.empty() && !command.operand.starts_with('[')) {
    throw BadInput(fmt::format("{} needs a {}, as in: grundy {}", command.name, command.operand,
                               command.examples.front()));
  }
}

WorkspaceOptions CommandLine::options() const {
  WorkspaceOptions options;
  for_each_field(options, [&](std::string_view name, auto& field) { read(name, field); });
  return options;
}

void CommandLine::read_operands(std::string& field) const {
  if (!operands_.empty()) field = engine::joined(operands_, " ");
}

// A list of names has commas between them. For any other list, the flag is repeated.
void CommandLine::convert(std::string_view name, const Words& words, Words& field) {
  if (flag_for(name).value.find(',') == std::string_view::npos) {
    field = words;
    return;
  }
  std::istringstream list(words.back() + ',');
  for (std::string item; std::getline(list, item, ',');) field.emplace_back(engine::trimmed(item));
}

}  // namespace grundy::cli
