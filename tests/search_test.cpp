#include <algorithm>
#include <set>

#include "search/value_search.hpp"
#include "support/shell.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

// Positions 0, 1, 2, ..., with keys of one to three words and options that split.
struct RandomGraph : Graph {
  RandomGraph(Dice& dice, long size) : options(size) {
    for (long position = 1; position < size; ++position) {
      options[position].resize(dice.roll(0, position % 50 == 0 ? 400 : 6));
      for (std::vector<Word>& option : options[position]) {
        for (long parts = dice.roll(0, 3); parts > 0; --parts)
          option.push_back(dice.roll(0, position - 1));
      }
    }
  }

  static std::vector<Word> key(Word position) {
    std::vector<Word> words(1 + position % 3, position);
    return words;
  }

  void write_options(Key from, OptionBuffer& out) override {
    for (const std::vector<Word>& option : options[from[0]]) {
      if (option.empty()) out.write({});
      for (const Word& part : option) out.write(key(part), &part != &option.back());
    }
  }
  [[nodiscard]] std::string show(Key from) const override { return std::to_string(from[0]); }

  [[nodiscard]] std::vector<std::uint32_t> values() const {
    std::vector<std::uint32_t> found;
    for (const auto& position : options) {
      std::set<std::uint32_t> seen;
      for (const auto& option : position) {
        std::uint32_t sum = 0;
        for (const Word part : option) sum ^= found[part];
        seen.insert(sum);
      }
      found.push_back(0);
      while (seen.contains(found.back())) ++found.back();
    }
    return found;
  }

  std::vector<std::vector<std::vector<Word>>> options;
};

}  // namespace

TEST_CASE("search agrees with the definition, also when budgets interrupt it") {
  Dice dice(4);
  Limits limits;
  for (int round = 0; round < 10; ++round) {
    RandomGraph graph(dice, 1500);
    const std::vector<std::uint32_t> values = graph.values();
    ValueSearch search(graph, limits);
    for (Word position = values.size(); position-- > 0;) {
      const auto hurried = search.value(RandomGraph::key(position), dice.roll(1, 2000));
      CHECK(hurried.value_or(values[position]) == values[position]);
      CHECK(search.value(RandomGraph::key(position)) == values[position]);
    }
  }
  CHECK(limits.memory_used() == 0);
}

TEST_CASE("a cycle is reported with its positions") {
  Dice dice(5);
  Limits limits;
  RandomGraph graph(dice, 5);
  graph.options = {{}, {{2}}, {{0}, {3}}, {{1}}, {{1}}};
  ValueSearch search(graph, limits);
  CHECK_THROWS_WITH_AS(search.value(RandomGraph::key(4)),
                       "play never ends: a cycle of 3 moves repeats 1 -> 2 -> 3 -> 1", Cycle);
  CHECK(search.value(RandomGraph::key(0)) == 0);
}
