#include "factors.hpp"

#include <algorithm>
#include <grundy/plugin.hpp>
#include <map>
#include <mutex>
#include <span>

#include "factor64.hpp"
#include "flint_client.hpp"

namespace divisor_nim {
namespace {

template <class Number>
void append_primes(Factors& factors, std::vector<Number> primes) {
  std::ranges::sort(primes);
  for (const Number& prime : primes) {
    if (factors.empty() || factors.back().prime != prime) factors.push_back({prime, 0});
    ++factors.back().exponent;
  }
}

// Divides by p, p^2, p^4, ..., since an exponent may be in the millions.
std::int64_t remove_all(Integer& n, const Integer& prime) {
  if (n % prime != 0) return 0;
  n /= prime;
  std::int64_t exponent = 1 + 2 * remove_all(n, prime * prime);
  if (n % prime == 0) {
    n /= prime;
    ++exponent;
  }
  return exponent;
}

bool fits_word(const Integer& n) { return n.is_small() || n.bit_length() <= 64; }

// Moves what it can from n to `found`, and leaves n at 1 if that was everything.
void factor_quickly(Integer& n, Factors& found) {
  constexpr long trial_bound = 2000;
  for (long divisor = 2; divisor < trial_bound && !fits_word(n); divisor += divisor == 2 ? 1 : 2) {
    if (const std::int64_t exponent = remove_all(n, divisor)) found.push_back({divisor, exponent});
    grundy::stop_if_asked();
  }
  if (!fits_word(n)) return;
  const auto half = static_cast<std::uint64_t>((n / 2).small());
  append_primes(found, factor64(2 * half + static_cast<std::uint64_t>((n % 2).small())));
  n = 1;
}

void visit_divisors(std::span<const PrimePower> rest, const Integer& product, std::int64_t least,
                    std::int64_t most, std::int64_t available,
                    const std::function<void(const Integer&)>& visit) {
  if (rest.empty() || most == 0) return visit(product);
  const auto& [prime, exponent] = rest.front();
  available -= exponent;
  std::int64_t used = std::max<std::int64_t>(0, least - available);
  for (Integer next = product * power(prime, used); used <= std::min(exponent, most);
       ++used, next *= prime) {
    visit_divisors(rest.subspan(1), next, least - used, most - used, available, visit);
  }
}

}  // namespace

std::optional<Factors> quick_factors(const Integer& n) {
  Integer rest = n;
  Factors found;
  factor_quickly(rest, found);
  return rest == 1 ? std::optional(std::move(found)) : std::nullopt;
}

Factors factors(const Integer& n) {
  Integer rest = n;
  Factors found;
  factor_quickly(rest, found);
  if (rest == 1) return found;

  // A value and then a move need the same factors, which may have taken hours.
  static std::mutex guard;
  static std::map<Integer, std::vector<Integer>> remembered;
  constexpr std::size_t most_remembered = 256;
  const std::scoped_lock lock(guard);
  if (!remembered.contains(rest)) {
    if (remembered.size() == most_remembered) remembered.clear();
    remembered.emplace(rest, factor_with_flint(rest));
  }
  append_primes(found, remembered.at(rest));
  return found;
}

std::int64_t omega(const Factors& factors) {
  std::int64_t count = 0;
  for (const PrimePower& factor : factors) count += factor.exponent;
  return count;
}

void for_each_divisor(const Factors& factors, std::int64_t least, std::int64_t most,
                      const std::function<void(const Integer&)>& visit) {
  const std::int64_t available = omega(factors);
  if (least <= std::min(most, available) && most >= 0)
    visit_divisors(factors, 1, least, most, available, visit);
}

std::vector<long> proper_divisors(long n) {
  std::vector<long> divisors{1};
  for (const auto& [prime, exponent] : factors(n)) {
    const std::size_t count = divisors.size() * static_cast<std::size_t>(exponent);
    for (std::size_t i = 0; i < count; ++i) divisors.push_back(divisors[i] * prime.small());
  }
  std::ranges::sort(divisors);
  divisors.pop_back();
  return divisors;
}

}  // namespace divisor_nim
