#include "tables/value_table.hpp"

#include "tables/filled_table.hpp"
#include "tables/vector_table.hpp"

namespace grundy::engine {

std::unique_ptr<ValueTable> make_table(const Game& game, Limits& limits) {
  if (!game.vector_moves().empty()) return make_vector_table(game, limits);
  if (game.can_fill()) return make_filled_table(game, limits);
  return nullptr;
}

}  // namespace grundy::engine
