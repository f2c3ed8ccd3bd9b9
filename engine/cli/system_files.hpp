#pragma once

#include <string>

#include "cli/output.hpp"

namespace grundy::cli {

// Prints the man page ("man") or a completion script ("bash", "zsh"), from the table of commands.
void print_system_file(const std::string& kind, Output& out);

}  // namespace grundy::cli
