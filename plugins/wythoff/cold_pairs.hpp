#pragma once

#include <grundy/plugin.hpp>

namespace wythoff {

using grundy::Integer;

// The cold positions of Fraenkel's game with parameter A are (floor(n x), floor(n x) + A n) for
// n >= 0, where x is the positive root of x^2 + (A - 2) x = A. For A = 1, x is the golden ratio.
// Fraenkel, "How to beat your Wythoff games' opponent on three fronts" (1982).
class ColdPairs {
 public:
  explicit ColdPairs(long spread) : spread_(spread) {}

  [[nodiscard]] Integer lower(const Integer& n) const {
    return (n * (2 - spread_) + root_times(n)) / 2;
  }
  [[nodiscard]] Integer upper(const Integer& n) const { return lower(n) + n * spread_; }

  [[nodiscard]] bool contains(const Integer& low, const Integer& high) const {
    constexpr long safe_in_128_bits = 1L << 62;
    if (high < safe_in_128_bits) return contains_small(low.small(), high.small());
    const Integer gap = high - low;
    return gap % spread_ == 0 && lower(gap / spread_) == low;
  }

  // The two sequences share out the positive integers, so each heap is in exactly one pair.
  [[nodiscard]] Integer partner(const Integer& heap) const {
    // How many positive lower numbers are at most `heap`: floor((heap + 1) / x).
    const Integer next = heap + 1;
    const Integer count = (next * (spread_ - 2) + root_times(next)) / (Integer(spread_) * 2);
    return lower(count) == heap ? upper(count) : lower(heap - count);
  }

 private:
  __extension__ using Wide = __int128;

  // floor(n sqrt(A^2 + 4))
  [[nodiscard]] Integer root_times(const Integer& n) const {
    return isqrt(n * n * (Integer(spread_) * spread_ + 4));
  }

  // low <= n x < low + 1, by the sign of the quadratic at each end: no root is needed.
  [[nodiscard]] bool contains_small(long low, long high) const {
    const long gap = high - low;
    const long n = spread_ == 1 ? gap : gap / spread_;
    if (n * spread_ != gap) return false;
    const auto quadratic = [&](long a) {
      return Wide{a} * a + Wide{a} * (gap - 2 * n) - Wide{gap} * n;
    };
    return quadratic(low) <= 0 && quadratic(low + 1) > 0;
  }

  long spread_;
};

}  // namespace wythoff
