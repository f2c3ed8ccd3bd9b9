// Settings as lists of takes. Each function throws BadInput.
#pragma once

#include <string_view>

#include "take_game.hpp"

namespace take_and_break {

// 0.137, .137, 4.7, 0.3f or 0.[3].
Takes read_code(std::string_view code);

// 1,3,4 or 2..5,9. The result is rising, with no two takes touching.
Takes read_amounts(std::string_view list);

// Every amount but those of a result of `read_amounts`.
Takes complement(const Takes& excluded);

}  // namespace take_and_break
