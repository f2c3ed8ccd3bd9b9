#pragma once

#include <cstdint>
#include <vector>

namespace divisor_nim {

// The prime factors of n >= 1 with repeats, in no particular order.
std::vector<std::uint64_t> factor64(std::uint64_t n);

}  // namespace divisor_nim
