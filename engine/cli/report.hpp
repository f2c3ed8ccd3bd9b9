// How answers are written, alike in every command.
#pragma once

#include <string>
#include <string_view>

#include "cli/json.hpp"
#include "sums/answer.hpp"

namespace grundy::cli {

std::string_view play_name(engine::Play play);
inline std::string_view outcome_letter(bool mover_wins) { return mover_wins ? "N" : "P"; }

struct MoveText {
  std::string words;
  std::string to;
};
MoveText describe(const engine::Sum& sum, const engine::Move& move);

// The fields of `solve`.
void write_answer(const engine::Sum& sum, engine::Play play, const engine::Answer& answer,
                  Json& json);

}  // namespace grundy::cli
