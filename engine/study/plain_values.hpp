#pragma once

#include "study/misere_search.hpp"
#include "study/tabulate.hpp"

namespace grundy::engine {

// The values of sums by plain search: their games' moves, and no closed form or kernel. Only a
// board is split into its canonical pieces, since few boards could be searched whole.
class PlainValues {
 public:
  PlainValues(const Quantity& quantity, Workbench& bench) : quantity_(quantity), bench_(bench) {}

  // `no_value` if it is infinite. Nothing if a misere search runs past the budget.
  std::optional<Integer> value(const Sum& sum, std::uint64_t budget = unlimited);
  bool is_lost(const Sum& sum);

 private:
  Quantity quantity_;
  Workbench& bench_;
  std::uint64_t closings_ = 0;
  std::map<const Game*, Search> normal_;
  std::optional<MisereSearch> misere_;
};

}  // namespace grundy::engine
