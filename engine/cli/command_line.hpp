#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/flags.hpp"

namespace grundy::cli {

// Reads the words after the command's name. Throws BadInput.
Given parse_command_line(const Command& command, std::vector<std::string> words);

}  // namespace grundy::cli
