#pragma once

#include "cli/command.hpp"
#include "cli/output.hpp"

namespace grundy::cli {

void print_overview(Output& out);
void print_help(const Command& command, Output& out);

}  // namespace grundy::cli
