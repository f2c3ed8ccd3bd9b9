#pragma once

#include <grundy/plugin.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace take_and_break {

// Subtraction of any member of a rising sequence. `Sequence::each(visit)` lists the members until
// `visit` returns false, and `Sequence::next_amount(n)` is the least above n.
template <class Sequence>
struct SequenceGame : Sequence {
  static void moves(long heap, auto& move) {
    Sequence::each([&](long amount) {
      if (amount <= heap) move(heap - amount);
      return amount < heap;
    });
  }

  static std::string describe(const grundy::Integer& heap, const std::vector<grundy::Integer>& to) {
    return grundy::take_words(heap, to);
  }
};

struct Squares {
  static constexpr long largest_root = 3'037'000'499;

  static void each(const auto& visit) {
    for (long root = 1; root <= largest_root && visit(root * root);) ++root;
  }
  static std::optional<long> next_amount(long after) {
    const long root = isqrt(grundy::Integer(after)).small() + 1;
    return root <= largest_root ? std::optional(root * root) : std::nullopt;
  }
};

struct Fibonacci {
  static void each(const auto& visit) {
    for (long before = 1, amount = 1; visit(amount) && amount <= INT64_MAX - before;) {
      amount += std::exchange(before, amount);
    }
  }
  static std::optional<long> next_amount(long after) {
    std::optional<long> next;
    each([&](long amount) {
      if (amount > after) next = amount;
      return !next;
    });
    return next;
  }
};

struct Primes {
  // Search lists the small primes again and again, so they are found once.
  static void each(const auto& visit) {
    static const std::vector<long> small = [] {
      std::vector<long> primes{2};
      while (primes.back() < 1 << 16) primes.push_back(next_amount(primes.back()));
      return primes;
    }();
    for (const long prime : small) {
      if (!visit(prime)) return;
    }
    for (long prime = next_amount(small.back()); visit(prime); prime = next_amount(prime))
      grundy::stop_if_asked();
  }

  static long next_amount(long after) {
    const auto is_prime = [](long n) {
      for (long divisor = 3; divisor * divisor <= n; divisor += 2) {
        if (n % divisor == 0) return false;
      }
      return true;
    };
    long n = after < 2 ? 2 : (after + 1) | 1;
    while (!is_prime(n)) n += 2;
    return n;
  }
};

}  // namespace take_and_break
