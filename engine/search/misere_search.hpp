#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sum.hpp"
#include "search/search.hpp"

namespace grundy::engine {

// Misere play by search of whole sums, since the parts' values do not combine.
//
// A sum is one position of a normal-play game with one extra move, from the ended sum to a dead
// end. Whoever faces the ended sum then wins, and that game's values are the misere values.
class MisereSearch {
 public:
  // Plain forms get plain search too, as the standard to check the rest against.
  MisereSearch(Form form, Limits& limits);

  // Nothing if the budget runs out.
  std::optional<bool> mover_wins(const Sum& sum, std::uint64_t budget = unlimited);
  std::optional<std::uint32_t> value(const Sum& sum, std::uint64_t budget = unlimited);

  [[nodiscard]] SearchStats stats() const { return search_.stats(); }

 private:
  Pieces key_of(const Sum& sum);

  Form form_;
  Limits& limits_;
  std::vector<const Game*> games_;
  Search search_;
};

}  // namespace grundy::engine
