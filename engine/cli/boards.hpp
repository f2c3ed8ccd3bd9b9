#pragma once

#include "cli/output.hpp"
#include "core/game.hpp"

namespace grundy::cli {

// Draws a part, and beside it what a move leaves, if its game can and the picture fits a screen.
void print_boards(Output& out, const engine::Part& part, const engine::Option* after = nullptr);

}  // namespace grundy::cli
