#pragma once

#include <grundy/integer.hpp>
#include <vector>

namespace divisor_nim {

// The prime factors of n with repeats, from the FLINT program beside this plugin.
std::vector<grundy::Integer> factor_with_flint(const grundy::Integer& n);

}  // namespace divisor_nim
