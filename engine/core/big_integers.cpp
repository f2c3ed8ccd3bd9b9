#include "core/big_integers.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <string>
#include <string_view>
#include <utility>

struct grundy_big {
  mpz_class value;
  std::atomic<std::size_t> owners{1};
};

namespace grundy::engine::big {
namespace {

// GMP aborts when it cannot allocate, so runaway results are refused before they are made.
constexpr double max_bits = 1 << 28;

// A read-only GMP view of either kind of integer.
class Operand {
 public:
  explicit Operand(grundy_integer number) {
    if (number.big != nullptr) {
      number_ = number.big->value.get_mpz_t();
      return;
    }
    const auto bits = static_cast<mp_limb_t>(number.small);
    limb_ = number.small < 0 ? -bits : bits;
    number_ = mpz_roinit_n(&view_, &limb_, number.small < 0 ? -1 : 1);
  }
  Operand(const Operand&) = delete;
  Operand& operator=(const Operand&) = delete;

  operator mpz_srcptr() const { return number_; }
  [[nodiscard]] int sign() const { return mpz_sgn(number_); }
  [[nodiscard]] std::size_t bits() const { return sign() == 0 ? 0 : mpz_sizeinbase(number_, 2); }
  [[nodiscard]] double approximate() const { return bits() > 64 ? 1e20 : mpz_get_d(number_); }
  [[nodiscard]] std::size_t popcount() const {
    return sign() == 0
               ? 0
               : mpn_popcount(mpz_limbs_read(number_), static_cast<mp_size_t>(mpz_size(number_)));
  }

 private:
  mp_limb_t limb_ = 0;
  __mpz_struct view_{};
  mpz_srcptr number_ = nullptr;
};

grundy_integer normalised(mpz_class value) {
  if (value.fits_slong_p()) return {value.get_si(), nullptr};
  return {0, new grundy_big{std::move(value)}};
}

grundy_status precondition(int operation, const Operand& a, const Operand& b) {
  const auto size = static_cast<double>(a.bits());
  const auto fits = [](double bits) { return bits <= max_bits ? GRUNDY_OK : GRUNDY_TOO_LARGE; };
  switch (operation) {
    case GRUNDY_MULTIPLY:
      return fits(size + static_cast<double>(b.bits()));
    case GRUNDY_DIVIDE:
    case GRUNDY_REMAINDER:
      return b.sign() == 0 ? GRUNDY_FAULT : GRUNDY_OK;
    case GRUNDY_SHIFT_LEFT:
      return b.sign() < 0 ? GRUNDY_FAULT : fits(size + b.approximate());
    case GRUNDY_SHIFT_RIGHT:
    case GRUNDY_BIT:
      return b.sign() < 0 ? GRUNDY_FAULT : GRUNDY_OK;
    case GRUNDY_POWER:
      return b.sign() < 0 ? GRUNDY_FAULT : fits(size > 1 ? size * b.approximate() : 0);
    case GRUNDY_ISQRT:
      return a.sign() < 0 ? GRUNDY_FAULT : GRUNDY_OK;
    default:
      return operation >= 0 && operation <= GRUNDY_TRAILING_ZEROS ? GRUNDY_OK : GRUNDY_FAULT;
  }
}

// A huge exponent is left only for bases 0, 1 and -1, where its parity is all that counts.
unsigned long exponent(const Operand& b) {
  return b.bits() > 32 ? 2 + static_cast<unsigned long>(mpz_tstbit(b, 0)) : mpz_get_ui(b);
}

void apply(int operation, const Operand& a, const Operand& b, mpz_ptr out) {
  // clang-format off
  switch (operation) {
    case GRUNDY_ADD: mpz_add(out, a, b); break;
    case GRUNDY_SUBTRACT: mpz_sub(out, a, b); break;
    case GRUNDY_MULTIPLY: mpz_mul(out, a, b); break;
    case GRUNDY_DIVIDE: mpz_tdiv_q(out, a, b); break;
    case GRUNDY_REMAINDER: mpz_tdiv_r(out, a, b); break;
    case GRUNDY_AND: mpz_and(out, a, b); break;
    case GRUNDY_OR: mpz_ior(out, a, b); break;
    case GRUNDY_XOR: mpz_xor(out, a, b); break;
    case GRUNDY_SHIFT_LEFT: mpz_mul_2exp(out, a, mpz_get_ui(b)); break;
    case GRUNDY_SHIFT_RIGHT: mpz_fdiv_q_2exp(out, a, b.bits() > 32 ? a.bits() : mpz_get_ui(b)); break;
    case GRUNDY_POWER: mpz_pow_ui(out, a, exponent(b)); break;
    case GRUNDY_GCD: mpz_gcd(out, a, b); break;
    case GRUNDY_COMPARE: mpz_set_si(out, std::clamp(mpz_cmp(a, b), -1, 1)); break;
    case GRUNDY_BIT: mpz_set_si(out, mpz_tstbit(a, b.bits() > 32 ? a.bits() : mpz_get_ui(b))); break;
    case GRUNDY_ISQRT: mpz_sqrt(out, a); break;
    case GRUNDY_BIT_LENGTH: mpz_set_ui(out, a.bits()); break;
    case GRUNDY_POPCOUNT: mpz_set_ui(out, a.popcount()); break;
    default: mpz_set_ui(out, a.sign() == 0 ? 0 : mpz_scan1(a, 0));
  }
  // clang-format on
}

}  // namespace

void retain(grundy_big* number) { number->owners.fetch_add(1, std::memory_order_relaxed); }

void release(grundy_big* number) {
  if (number->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete number;
}

grundy_status compute(int operation, grundy_integer a, grundy_integer b, grundy_integer* out) {
  const Operand left(a);
  const Operand right(b);
  const grundy_status status = precondition(operation, left, right);
  if (status != GRUNDY_OK) return status;
  mpz_class result;
  apply(operation, left, right, result.get_mpz_t());
  *out = normalised(std::move(result));
  return GRUNDY_OK;
}

grundy_status from_decimal(const char* digits, size_t size, grundy_integer* out) {
  const std::string_view text(digits, size);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) {
    return GRUNDY_BAD_INPUT;
  }
  *out = {};
  if (std::from_chars(digits, digits + size, out->small).ec != std::errc()) {
    *out = normalised(mpz_class(std::string(text), 10));
  }
  return GRUNDY_OK;
}

void to_decimal(grundy_integer number, grundy_text* out) {
  if (number.big != nullptr) {
    const std::string text = number.big->value.get_str();
    out->append(out, text.data(), text.size());
    return;
  }
  std::array<char, 20> text{};
  const char* end = std::to_chars(text.data(), text.data() + text.size(), number.small).ptr;
  out->append(out, text.data(), static_cast<std::size_t>(end - text.data()));
}

}  // namespace grundy::engine::big
