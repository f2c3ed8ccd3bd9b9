// Trial division, then Miller-Rabin and Pollard-Brent in Montgomery form.
#include "factor64.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace divisor_nim {
namespace {

using Word = std::uint64_t;
__extension__ using Wide = unsigned __int128;

// Newton's iteration doubles the correct bits, and an odd number is its own inverse mod 8.
constexpr Word inverse_mod_word(Word odd) {
  Word inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - odd * inverse;
  return inverse;
}

// p divides n exactly when n * inverse <= largest_quotient, and the product is then n / p.
struct TrialPrime {
  Word prime;
  Word inverse;
  Word largest_quotient;
};

constexpr auto trial_primes = [] {
  std::array<TrialPrime, 256> primes{};
  Word candidate = 3;
  for (std::size_t found = 0; found < primes.size(); candidate += 2) {
    bool composite = false;
    for (Word divisor = 3; divisor * divisor <= candidate; divisor += 2)
      composite |= candidate % divisor == 0;
    if (!composite)
      primes[found++] = {candidate, inverse_mod_word(candidate), UINT64_MAX / candidate};
  }
  return primes;
}();

// Arithmetic mod an odd n, on residues scaled by 2^64.
class Montgomery {
 public:
  explicit Montgomery(Word n) : n_(n), inverse_(inverse_mod_word(n)), one_(-n % n) {}

  [[nodiscard]] Word one() const { return one_; }
  [[nodiscard]] Word from(Word x) const { return static_cast<Word>((Wide{x % n_} << 64) % n_); }
  [[nodiscard]] Word subtract(Word a, Word b) const { return a - b + (a < b ? n_ : 0); }
  [[nodiscard]] Word multiply(Word a, Word b) const {
    const Wide product = Wide{a} * b;
    const Word multiple = static_cast<Word>(product) * inverse_;
    return subtract(static_cast<Word>(product >> 64), static_cast<Word>(Wide{multiple} * n_ >> 64));
  }
  [[nodiscard]] Word power(Word base, Word exponent) const {
    Word result = one_;
    for (; exponent != 0; exponent /= 2, base = multiply(base, base)) {
      if (exponent % 2 == 1) result = multiply(result, base);
    }
    return result;
  }

 private:
  Word n_;
  Word inverse_;
  Word one_;
};

// Sinclair's seven bases decide every 64-bit number.
bool is_prime(Word n) {
  constexpr std::array<Word, 7> bases{2, 325, 9375, 28178, 450775, 9780504, 1795265022};
  const Montgomery ring(n);
  const int twos = std::countr_zero(n - 1);
  return std::ranges::all_of(bases, [&](Word base) {
    Word x = ring.power(ring.from(base), (n - 1) >> twos);
    if (x == 0 || x == ring.one()) return true;
    for (int i = 0; i < twos; ++i, x = ring.multiply(x, x)) {
      if (x == n - ring.one()) return true;
    }
    return false;
  });
}

// A divisor above 1 of a composite n, which is n itself if this walk fails.
Word pollard_brent(Word n, Word shift) {
  constexpr Word batch = 128;
  const Montgomery ring(n);
  const auto step = [&](Word x) { return ring.subtract(ring.multiply(x, x), shift); };
  Word walker = 2;
  for (Word length = 16;; length *= 2) {
    const Word anchor = walker;
    for (Word i = 0; i < length; ++i) walker = step(walker);
    for (Word done = 0; done < length; done += batch) {
      Word replay = walker;
      Word product = ring.one();
      for (Word i = 0; i < std::min(batch, length); ++i) {
        walker = step(walker);
        product = ring.multiply(product, ring.subtract(anchor, walker));
      }
      Word divisor = std::gcd(product, n);
      if (divisor == 1) continue;
      if (divisor != n) return divisor;
      for (divisor = 1; divisor == 1;) {
        replay = step(replay);
        divisor = std::gcd(ring.subtract(anchor, replay), n);
      }
      return divisor;
    }
  }
}

// n has no factor among the trial primes.
void split(Word n, std::vector<Word>& factors) {
  if (n < trial_primes.back().prime * trial_primes.back().prime || is_prime(n)) {
    factors.push_back(n);
    return;
  }
  Word divisor = n;
  for (Word shift = 1; divisor == n; ++shift) divisor = pollard_brent(n, shift);
  split(divisor, factors);
  split(n / divisor, factors);
}

}  // namespace

std::vector<std::uint64_t> factor64(std::uint64_t n) {
  std::vector<Word> factors(static_cast<std::size_t>(std::countr_zero(n)), 2);
  n >>= factors.size();
  for (const TrialPrime& trial : trial_primes) {
    if (trial.prime * trial.prime > n) break;
    for (; n * trial.inverse <= trial.largest_quotient; n *= trial.inverse)
      factors.push_back(trial.prime);
  }
  if (n > 1) split(n, factors);
  return factors;
}

}  // namespace divisor_nim
