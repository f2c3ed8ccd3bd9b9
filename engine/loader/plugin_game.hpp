#pragma once

#include <memory>
#include <string>

#include "core/game.hpp"
#include "core/limits.hpp"
#include "loader/library.hpp"

namespace grundy::engine {

// Opens one game of a plugin. `catalog` opens it again when a move changes its settings.
std::unique_ptr<Game> open_plugin_game(const Plugin& plugin, const grundy_game& game,
                                       const std::string& settings, Catalog& catalog,
                                       Limits& limits);

}  // namespace grundy::engine
