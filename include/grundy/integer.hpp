#pragma once

#include <grundy/abi.h>

#include <compare>
#include <concepts>
#include <cstdint>
#include <grundy/error.hpp>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace grundy {

namespace detail {

// Set when a plugin or the library is loaded. Big arithmetic runs in the engine, so a plugin links
// to nothing.
[[gnu::visibility("hidden")]] inline const grundy_host* host = nullptr;

struct TextCollector : grundy_text {
  TextCollector()
      : grundy_text{[](grundy_text* self, const char* bytes, std::size_t size) {
          static_cast<TextCollector*>(self)->text.append(bytes, size);
        }} {}
  std::string text;
};

}  // namespace detail

// An exact integer of any size, with the operators of `long`. It allocates only past 64 bits.
class Integer {
 public:
  Integer() = default;
  template <std::integral T>
    requires(sizeof(T) <= sizeof(std::int64_t))
  Integer(T number) : raw_{static_cast<std::int64_t>(number), nullptr} {
    if (std::unsigned_integral<T> && raw_.small < 0) {
      *this = compute(GRUNDY_ADD, *this, compute(GRUNDY_SHIFT_LEFT, 1, 64));
    }
  }
  Integer(const Integer& other) : raw_(other.raw_) {
    if (!is_small()) detail::host->retain(raw_.big);
  }
  Integer(Integer&& other) noexcept : raw_(other.release()) {}
  Integer& operator=(Integer other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Integer() {
    if (!is_small()) detail::host->release(raw_.big);
  }

  // Reads decimal digits, and nothing else.
  static std::optional<Integer> parse(std::string_view digits) {
    grundy_integer out{};
    if (detail::host->from_decimal(digits.data(), digits.size(), &out) != GRUNDY_OK) return {};
    return adopt(out);
  }

  [[nodiscard]] std::string str() const {
    detail::TextCollector out;
    detail::host->to_decimal(raw_, &out);
    return std::move(out.text);
  }

  [[nodiscard]] bool is_small() const { return raw_.big == nullptr; }

  // The value as a machine integer; throws LimitReached if it is not small.
  [[nodiscard]] std::int64_t small() const {
    if (!is_small()) throw LimitReached("a number here must be below 2^63");
    return raw_.small;
  }

  // These three move a number across the C boundary.
  static Integer adopt(grundy_integer raw) {
    Integer number;
    number.raw_ = raw;
    return number;
  }
  static Integer copy_of(grundy_integer raw) {
    if (raw.big != nullptr) detail::host->retain(raw.big);
    return adopt(raw);
  }
  grundy_integer release() { return std::exchange(raw_, {}); }
  [[nodiscard]] const grundy_integer& raw() const { return raw_; }

  friend Integer operator+(const Integer& a, const Integer& b) {
    std::int64_t sum = 0;
    if (both_small(a, b) && !__builtin_add_overflow(a.raw_.small, b.raw_.small, &sum)) return sum;
    return compute(GRUNDY_ADD, a, b);
  }
  friend Integer operator-(const Integer& a, const Integer& b) {
    std::int64_t rest = 0;
    if (both_small(a, b) && !__builtin_sub_overflow(a.raw_.small, b.raw_.small, &rest)) return rest;
    return compute(GRUNDY_SUBTRACT, a, b);
  }
  friend Integer operator*(const Integer& a, const Integer& b) {
    std::int64_t out = 0;
    if (both_small(a, b) && !__builtin_mul_overflow(a.raw_.small, b.raw_.small, &out)) return out;
    return compute(GRUNDY_MULTIPLY, a, b);
  }
  friend Integer operator/(const Integer& a, const Integer& b) {
    if (both_small(a, b) && b.raw_.small > 0) return a.raw_.small / b.raw_.small;
    return compute(GRUNDY_DIVIDE, a, b);
  }
  friend Integer operator%(const Integer& a, const Integer& b) {
    if (both_small(a, b) && b.raw_.small > 0) return a.raw_.small % b.raw_.small;
    return compute(GRUNDY_REMAINDER, a, b);
  }
  friend Integer operator&(const Integer& a, const Integer& b) {
    return both_small(a, b) ? Integer(a.raw_.small & b.raw_.small) : compute(GRUNDY_AND, a, b);
  }
  friend Integer operator|(const Integer& a, const Integer& b) {
    return both_small(a, b) ? Integer(a.raw_.small | b.raw_.small) : compute(GRUNDY_OR, a, b);
  }
  friend Integer operator^(const Integer& a, const Integer& b) {
    return both_small(a, b) ? Integer(a.raw_.small ^ b.raw_.small) : compute(GRUNDY_XOR, a, b);
  }
  template <class Traits>
  friend auto& operator<<(std::basic_ostream<char, Traits>& out, const Integer& number) {
    return out << number.str();
  }
  friend Integer operator<<(const Integer& a, const Integer& bits) {
    if (is_short_shift(a, bits) && a.raw_.small <= INT64_MAX >> bits.raw_.small) {
      return a.raw_.small << bits.raw_.small;
    }
    return compute(GRUNDY_SHIFT_LEFT, a, bits);
  }
  friend Integer operator>>(const Integer& a, const Integer& bits) {
    if (is_short_shift(a, bits)) return a.raw_.small >> bits.raw_.small;
    return compute(GRUNDY_SHIFT_RIGHT, a, bits);
  }
  Integer operator-() const { return Integer() - *this; }

  Integer& operator+=(const Integer& b) { return *this = *this + b; }
  Integer& operator-=(const Integer& b) { return *this = *this - b; }
  Integer& operator*=(const Integer& b) { return *this = *this * b; }
  Integer& operator/=(const Integer& b) { return *this = *this / b; }
  Integer& operator%=(const Integer& b) { return *this = *this % b; }
  Integer& operator&=(const Integer& b) { return *this = *this & b; }
  Integer& operator|=(const Integer& b) { return *this = *this | b; }
  Integer& operator^=(const Integer& b) { return *this = *this ^ b; }
  Integer& operator<<=(const Integer& b) { return *this = *this << b; }
  Integer& operator>>=(const Integer& b) { return *this = *this >> b; }
  Integer& operator++() { return *this += 1; }
  Integer& operator--() { return *this -= 1; }

  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    if (both_small(a, b)) return a.raw_.small <=> b.raw_.small;
    return compute(GRUNDY_COMPARE, a, b).raw_.small <=> 0;
  }
  friend bool operator==(const Integer& a, const Integer& b) { return std::is_eq(a <=> b); }

  friend Integer abs(const Integer& a) { return a < 0 ? -a : a; }
  friend Integer power(const Integer& a, const Integer& b) { return compute(GRUNDY_POWER, a, b); }
  friend Integer gcd(const Integer& a, const Integer& b) { return compute(GRUNDY_GCD, a, b); }
  friend Integer isqrt(const Integer& a) { return compute(GRUNDY_ISQRT, a, {}); }

  [[nodiscard]] bool bit(std::int64_t index) const {
    return compute(GRUNDY_BIT, *this, index) != 0;
  }

  // These three are about the absolute value, and give 0 for 0.
  [[nodiscard]] std::int64_t bit_length() const { return count(GRUNDY_BIT_LENGTH); }
  [[nodiscard]] std::int64_t popcount() const { return count(GRUNDY_POPCOUNT); }
  [[nodiscard]] std::int64_t trailing_zeros() const { return count(GRUNDY_TRAILING_ZEROS); }

 private:
  static bool both_small(const Integer& a, const Integer& b) {
    return a.is_small() && b.is_small();
  }

  static bool is_short_shift(const Integer& a, const Integer& bits) {
    return both_small(a, bits) && a.raw_.small >= 0 && bits.raw_.small >= 0 && bits.raw_.small < 63;
  }

  [[nodiscard]] std::int64_t count(int operation) const {
    return compute(operation, *this, {}).raw_.small;
  }

  [[gnu::noinline]] static Integer compute(int operation, const Integer& a, const Integer& b) {
    grundy_integer out{};
    const grundy_status status = detail::host->compute(operation, a.raw_, b.raw_, &out);
    if (status == GRUNDY_TOO_LARGE) throw LimitReached("a number grew past 2^28 bits");
    if (status != GRUNDY_OK) throw Fault("division by zero, or a negative root, power or shift");
    return adopt(out);
  }

  grundy_integer raw_{};
};

}  // namespace grundy
