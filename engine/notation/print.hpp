// Positions to text that the parser reads back.
#pragma once

#include <string>
#include <string_view>

#include "core/game.hpp"
#include "core/sum.hpp"

namespace grundy::engine {

// The characters that need no quotes in a setting, and in a name given as an argument.
bool is_bare_setting(char c);
bool is_bare_word(char c);

std::string game_label(std::string_view name, std::string_view settings);

std::string to_text(const Part& part);
std::string to_text(const Term& term);
std::string to_text(const Sum& sum);

// A part cut to a length that suits a message.
std::string brief_text(const Part& part);

// The move in the game's own words, or else as "from to after".
std::string move_text(const Part& from, const Option& to);

}  // namespace grundy::engine
