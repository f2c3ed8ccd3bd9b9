#include "search/memo.hpp"
#include "support/shell.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE("a game ten million moves deep needs no machine stack") {
  CHECK(contains(Shell().words("ulimit -s 256; grundy solve 'vector:1(10^7+1)' --method search"),
                 "value 1"));
}

TEST_CASE("the memo keeps a one-word position in at most 32 bytes") {
  Limits limits;
  Memo memo(limits);
  const Gate::Pass pass(memo.gate);
  for (Word position = 1; position <= 1'000'000; ++position) {
    memo.merge({&position, 1}, Entry::of_value(1, 1));
    if (position > 1000 && position % 997 == 0) CHECK(limits.memory_used() <= 32 * position);
  }
}

TEST_CASE("a summary of a large table streams in little memory") {
  CHECK(contains(Shell().words("grundy table wythoff --to 4095 --summary --memory 24M"),
                 "sum 42919217587"));
}

TEST_CASE("batch streams in constant memory") {
  CHECK(Shell().words("seq 8000000 | grundy batch --game nim --memory 1M | uniq -c") ==
        "8000000 first");
}

TEST_CASE("a long thin Wythoff position is in reach of the table") {
  // Row 3 of the table gains 6 every 6 columns (OEIS A004484).
  World world(Method::table);
  CHECK(world.value("wythoff(3,1000000)") == "999998");
}
