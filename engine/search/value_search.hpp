#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/memory.hpp"
#include "core/mex.hpp"
#include "search/graph.hpp"
#include "search/memo.hpp"

namespace grundy::engine {

// A budget counts the words of options looked at: two for each option of a simple game.
inline constexpr std::uint64_t unlimited = UINT64_MAX;

// Play can go on for ever. The message lists the positions.
class Cycle : public Fault {
 public:
  using Fault::Fault;
};

// Memoised depth-first search for Grundy values, on a stack of its own.
class ValueSearch {
 public:
  enum class Goal : std::uint8_t {
    value,
    outcome  // 0 or 1 for zero or not, stopping at the first win. Options must not split.
  };

  ValueSearch(Graph& graph, Limits& limits, Goal goal = Goal::value);

  // Nothing if the budget runs out; what was learnt is kept.
  std::optional<std::uint32_t> value(Key key, std::uint64_t budget = unlimited);

  [[nodiscard]] std::size_t positions() const { return memo_.size(); }

 private:
  // A position that waits for some options. On `stack_` it has, from `start`: its own record,
  // a bit set of the values seen, and the records of those options.
  struct Frame {
    std::size_t start;
    std::size_t next;  // The record to settle next.
    std::uint32_t seen_words;
    std::uint32_t partial;  // XOR of the settled parts of the next option.
  };

  std::optional<std::uint32_t> run(Key root);
  bool enter(Key key);
  void scan_options();
  const Word* scan_solved_words(const Word* at, const Word* end);
  void push_frame(Key key);
  void settle_next(std::uint32_t value);
  void leave();
  void finish(Key key, std::uint32_t value);
  void abandon();
  [[nodiscard]] Key key_of(const Frame& frame) const;
  [[nodiscard]] Word* seen_of(const Frame& frame) const;
  [[noreturn]] void report_cycle(Key repeated) const;

  Graph& graph_;
  Limits& limits_;
  Goal goal_;
  Memo memo_;
  OptionBuffer options_;
  Mex mex_;
  std::vector<Records> waiting_;
  std::vector<Word> entering_;
  Array<Word> stack_;
  Array<Frame> frames_;
  std::uint64_t budget_ = 0;
  std::uint32_t result_ = 0;
};

}  // namespace grundy::engine
