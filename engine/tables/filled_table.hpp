#pragma once

#include "tables/value_table.hpp"

namespace grundy::engine {

// A table that the plugin fills itself, for any game whose moves lead to earlier cells.
std::unique_ptr<ValueTable> make_filled_table(const Game& game, Limits& limits, Store* store);

}  // namespace grundy::engine
