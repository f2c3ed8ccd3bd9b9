#pragma once

#include <cstddef>
#include <cstdint>

namespace grundy::engine {

// The cores that this process may run on.
unsigned cores();

// The least of the machine's memory, its cgroups' limits and the address-space limit.
std::size_t memory_allowed();

enum class Simd : std::uint8_t { portable, avx2, avx512 };

// The widest vector instructions that the processor has and GRUNDY_SIMD allows.
Simd best_simd();

}  // namespace grundy::engine
