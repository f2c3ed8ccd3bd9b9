#pragma once

#include "tables/value_table.hpp"

namespace grundy::engine {

std::unique_ptr<ValueTable> make_vector_table(const Game& game, Limits& limits);

}  // namespace grundy::engine
