#pragma once

#include <algorithm>
#include <grundy/plugin.hpp>
#include <utility>
#include <vector>

namespace take_and_break {

using grundy::Integer;
using Takes = std::vector<grundy::Take>;

// The digit of a plain subtraction: what is left is one heap, or nothing.
inline constexpr std::uint32_t subtracts = 3;

// Any game that is a list of takes.
class TakeGame {
 public:
  explicit TakeGame(Takes takes, bool unequal = false)
      : takes_(std::move(takes)), unequal_(unequal) {}

  // A game with no moves still needs a take to count as described.
  [[nodiscard]] Takes takes() const { return takes_.empty() ? Takes{{1, 1, 1, 0}} : takes_; }
  [[nodiscard]] bool unequal() const { return unequal_; }

  template <class Number>
  void moves(const Number& heap, auto& move) const {
    for (const grundy::Take& take : takes_) {
      const Number least = take.last == GRUNDY_NO_END
                               ? Number(0)
                               : std::max<Number>(0, heap - static_cast<long>(take.last));
      for (Number rest = heap - static_cast<long>(take.first); rest >= least;
           rest -= static_cast<long>(take.stride)) {
        leave(take.leaves, rest, move);
      }
    }
  }
  void large_moves(const Integer& heap, auto& move) const { moves(heap, move); }

  static std::string describe(const Integer& heap, const std::vector<Integer>& to) {
    return grundy::take_words(heap, to);
  }

 private:
  template <class Number>
  void leave(std::uint32_t digit, const Number& rest, auto& move) const {
    if ((digit & (rest == 0 ? 1 : 2)) != 0) move(rest);
    for (Number a = 1; (digit & 4) != 0 && a <= rest - a - (unequal_ ? 1 : 0); ++a)
      move.split(a, rest - a);
    for (Number a = 1; (digit & 8) != 0 && a <= rest / 3; ++a) {
      for (Number b = a; b <= rest - a - b; ++b) move.split(a, b, rest - a - b);
    }
  }

  Takes takes_;
  bool unequal_;
};

}  // namespace take_and_break
