#include "notation/numbers.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE("integers cross 64 bits in both directions") {
  const Integer top = INT64_MAX;
  CHECK((top + 1).str() == "9223372036854775808");
  CHECK((top + 1 - 1).is_small());
  CHECK(Integer(UINT64_MAX).str() == "18446744073709551615");
  CHECK((Integer(INT64_MIN) / -1).str() == "9223372036854775808");
  CHECK((top * top / top).str() == top.str());
  CHECK(-top - 2 < INT64_MIN);
  CHECK_THROWS_AS(top / 0, Fault);
  CHECK_THROWS_AS(Integer(1) << top, LimitReached);
}

TEST_CASE("arithmetic keeps its identities at every size") {
  Dice dice(1);
  for (int round = 0; round < 300; ++round) {
    const Integer a = power(Integer(dice.roll(2, 99)), dice.roll(0, 40)) + dice.roll(0, 9);
    const Integer b = power(Integer(dice.roll(2, 99)), dice.roll(0, 20));
    CHECK(a / b * b + a % b == a);
    CHECK((a ^ b) == (a | b) - (a & b));
    CHECK(isqrt(a * a + 2 * a) == a);
    CHECK(gcd(a * b, b) == b);
    CHECK((a << 70 >> 70) == a);
    CHECK(((Integer(1) << a.bit_length()) - 1).popcount() == a.bit_length());
    CHECK(((2 * a + 1) << round).trailing_zeros() == round);
    CHECK(Integer::parse(a.str()) == a);
  }
}

TEST_CASE("numbers are read as written") {
  CHECK(parse_number("007").str() == "7");
  CHECK(parse_number("1_000_000") == parse_number("1e6"));
  CHECK(parse_number("2^3^2").str() == "512");
  CHECK(parse_number("2 + 3*4 - (1-2)").str() == "15");
  CHECK(parse_number("1^10^100").str() == "1");
  CHECK(parse_number("10^999999").bit_length() == 3321925);
  for (const char* bad :
       {"", "1.5", "-1", "1-2", "2^-1", "1e-3", "10^1000000", "9^9^9^9", "1__0", "(1", "0x10"}) {
    CAPTURE(std::string(bad));
    CHECK_THROWS_AS(parse_number(bad), BadInput);
  }
  CHECK(parse_number(std::string(256, '(') + "1" + std::string(256, ')')) == 1);
  CHECK_THROWS_AS(parse_number(std::string(257, '(') + "1" + std::string(257, ')')), BadInput);
}
