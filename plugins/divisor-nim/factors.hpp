#pragma once

#include <cstdint>
#include <functional>
#include <grundy/integer.hpp>
#include <optional>
#include <vector>

namespace divisor_nim {

using grundy::Integer;

struct PrimePower {
  Integer prime;
  std::int64_t exponent;
};

// By rising prime.
using Factors = std::vector<PrimePower>;

// Nothing unless small primes leave at most 64 bits.
std::optional<Factors> quick_factors(const Integer& n);
// May take until the time limit.
Factors factors(const Integer& n);

// The number of prime factors, with repeats.
std::int64_t omega(const Factors& factors);

// Visits the divisors that have from `least` to `most` prime factors.
void for_each_divisor(const Factors& factors, std::int64_t least, std::int64_t most,
                      const std::function<void(const Integer&)>& visit);

// All the divisors of n >= 1 but n itself, rising.
std::vector<long> proper_divisors(long n);

}  // namespace divisor_nim
