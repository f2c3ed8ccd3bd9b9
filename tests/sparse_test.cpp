#include "support/world.hpp"
#include "tables/heaps/heap_kernel.hpp"
#include "tables/heaps/sparse_space.hpp"

using namespace test;

// These games reach a sparse space early, with and without parity, and some keep meeting new rare
// heaps. The general kernel, which tries every split, is held to search in its own suite.
TEST_CASE("the sparse-space method agrees with trying every split") {
  constexpr std::size_t count = 24'000;
  World world;
  int sparse = 0;
  for (const char* game : {"octal:0.161", "octal:0.354", "octal:0.376", "octal:0.16", "octal:0.56",
                           "octal:0.106", "octal:0.104", "octal:0.127", "kayles", "octal:0.644",
                           "officers", "grundys-game", "octal:4.045", "octal:0.40000000077"}) {
    const HeapRule rule = world.game(game).heap_rule().value();
    HeapValues expected(world.limits);
    make_general_kernel({rule, expected, world.limits, Simd::portable})->extend(count);
    sparse += find_sparse_space(OctalCode(rule), expected) ? 1 : 0;
    for (const Simd simd : {Simd::portable, Simd::avx2, Simd::avx512}) {
      Limits limits({.threads = simd == Simd::portable ? 1U : 3U});
      HeapValues values(limits);
      make_heap_kernel({rule, values, limits, std::min(simd, best_simd())})->extend(count);
      std::size_t agreed = 0;
      while (agreed < count && values[agreed] == expected[agreed]) ++agreed;
      INFO(std::string(game), " with instruction set ", static_cast<int>(simd));
      CHECK(agreed == count);
    }
  }
  CHECK(sparse >= 8);
}

TEST_CASE("published values far along") {
  for (const unsigned threads : {1U, 2U}) {
    World world(Method::automatic, {.threads = threads});
    // OEIS A002188 and A036685: the last known zero, and the first heap of value 231.
    CHECK(world.value("grundys-game(1222)") == "0");
    CHECK(world.value("grundys-game(763622)") == "231");
  }
}
