#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/sum.hpp"

namespace grundy::engine {

enum class Method : std::uint8_t {
  automatic,
  formula,
  table,
  search,
  pairing  // An even number of copies, whose value is 0 whatever one copy's is.
};

std::string_view method_name(Method method);

enum class Play : std::uint8_t { normal, misere };
enum class MovesWanted : std::uint8_t { none, one, all };
enum class ValueWanted : std::uint8_t { no, if_quick, yes };

struct Question {
  Play play = Play::normal;
  ValueWanted value = ValueWanted::if_quick;
  MovesWanted moves = MovesWanted::one;
};

struct Move {
  Place place;
  Option option;
};

// Equal parts of a sum, taken together.
struct PartAnswer {
  Term term;
  std::optional<Integer> value;
  Method method = Method::automatic;
};

struct Answer {
  bool mover_wins = false;
  std::optional<Integer> value;
  std::vector<Move> winning_moves;
  std::vector<PartAnswer> parts;
};

}  // namespace grundy::engine
