// The numbers of 2w bits, for w a power of two, are a field. Each is high * F + low with F = 2^w
// and both parts in the field below, and F * F = F + h, where h = F / 2. Everything here recurses
// on that, with `half` standing for w.
#include "nimbers.hpp"

#include <bit>
#include <grundy/plugin.hpp>

namespace classics {
namespace {

using Pair = std::pair<Integer, Integer>;

long half_for(const Integer& largest) {
  return static_cast<long>(std::bit_ceil(static_cast<unsigned long>(largest.bit_length()))) / 2;
}

Pair halves(const Integer& x, long half) {
  Integer high = x >> half;
  return {high, x ^ (high << half)};
}

Integer whole(const Integer& high, const Integer& low, long half) { return high << half | low; }

// x times the top bit of its field.
Integer times_top(const Integer& x, long half) {
  if (half == 0 || x == 0) return x;
  const auto [high, low] = halves(x, half);
  return whole(times_top(high ^ low, half / 2), times_top(times_top(high, half / 2), half / 2),
               half);
}

Integer product(const Integer& x, const Integer& y, long half) {
  if (x <= 1 || y <= 1) return x * y;
  if (half >= 64) grundy::stop_if_asked();
  const auto [x1, x0] = halves(x, half);
  const auto [y1, y0] = halves(y, half);
  Integer lows = product(x0, y0, half / 2);
  if (x1 == 0 && y1 == 0) return lows;
  return whole(product(x0 ^ x1, y0 ^ y1, half / 2) ^ lows,
               lows ^ times_top(product(x1, y1, half / 2), half / 2), half);
}

// The conjugate, divided by the norm.
Integer inverse(const Integer& x, long half) {
  if (x <= 1) return x;
  const auto [high, low] = halves(x, half);
  const Integer conjugate = x ^ high;
  return product(conjugate, inverse(product(x, conjugate, half), half / 2), half);
}

Integer square_root(const Integer& x, long half) {
  if (x <= 1) return x;
  const auto [high, low] = halves(x, half);
  return whole(square_root(high, half / 2), square_root(low ^ times_top(high, half / 2), half / 2),
               half);
}

// An s with s * s ^ s == c, which exists when c lacks its field's top bit.
Integer quadratic_root(const Integer& c, long half) {
  if (c == 0) return 0;
  const auto [c1, c0] = halves(c, half);
  Integer high = quadratic_root(c1, half / 2);
  Integer rest = c0 ^ times_top(product(high, high, half / 2), half / 2);
  if (rest.bit(half - 1)) {
    high ^= 1;
    rest ^= Integer(1) << (half - 1);
  }
  return whole(high, quadratic_root(rest, half / 2), half);
}

// x * y = (x1 y0 + x0 y1 + x1 y1) F + (x0 y0 + x1 y1 h). The top bit of the change is set in one of
// those five products; that one is solved in the field below, and the rest is made to fit.
Pair factors(const Integer& x, const Integer& y, const Integer& change, long half) {
  if (half == 0) return {1, 1};
  const long below = half / 2;
  const auto times = [&](const Integer& a, const Integer& b) { return product(a, b, below); };
  const auto lowers = [](const Integer& by, const Integer& number) {
    return (number ^ by) < number;
  };
  const auto [x1, x0] = halves(x, half);
  const auto [y1, y0] = halves(y, half);
  const auto [d1, d0] = halves(change, half);
  const Integer h = Integer(1) << (half - 1);
  if (lowers(d1, times(x1, y0))) {
    const auto [u, v] = factors(x1, y0, d1, below);
    return {whole(u, times(d0, inverse(v, below)), half), v};
  }
  if (lowers(d1, times(x0, y1))) {
    const auto [v, u] = factors(y, x, change, half);
    return {u, v};
  }
  if (d1 == 0 && lowers(d0, times(x0, y0))) return factors(x0, y0, d0, below);

  // u = u1 (F + s) and v = v1 (F + t), with p = u1 v1: then p (1 + s + t) = d1 and p (s t + h) =
  // d0.
  const auto [p, ratio] =
      d1 != 0 ? Pair(d1, times(d0, inverse(d1, below))) : factors(times(x1, y1), h, d0, below);
  const Integer s = d1 != 0 ? square_root(ratio ^ h, below) : quadratic_root(ratio ^ h, below);
  const auto [u1, v1] = factors(x1, y1, p, below);
  return {whole(u1, times(u1, s), half), whole(v1, times(v1, d1 != 0 ? s : s ^ 1), half)};
}

}  // namespace

Integer nim_product(const Integer& x, const Integer& y) { return product(x, y, half_for(x | y)); }

Integer nim_inverse(const Integer& x) { return inverse(x, half_for(x)); }

Pair lowering_factors(const Integer& x, const Integer& y, const Integer& change) {
  return factors(x, y, change, half_for(x | y));
}

}  // namespace classics
