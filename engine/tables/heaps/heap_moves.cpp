#include "tables/heaps/heap_moves.hpp"

#include <algorithm>

namespace grundy::engine {
namespace {

class MoveFinder {
 public:
  using Visitor = FunctionRef<bool(const std::vector<Integer>&)>;

  MoveFinder(const HeapRule& rule, HeapSequence g, Limits& limits, Visitor visit)
      : rule_(rule), g_(g), limits_(limits), visit_(visit) {}

  void find(const Integer& heap, const Integer& value) {
    for (const grundy_take& take : rule_.takes) {
      if (g_.period && take.last == GRUNDY_NO_END) {
        find_in_endless(take, heap, value);
        continue;
      }
      for (std::uint64_t amount = take.first; wanted_ && amount <= take.last && amount <= heap;
           amount += take.stride) {
        leave(take.leaves, heap - amount, value);
      }
    }
    for (std::uint64_t amount = 0;
         rule_.next_amount && wanted_ && (amount = rule_.next_amount(amount)) <= heap;) {
      leave(leave_nothing | leave_one, heap - amount, value);
    }
  }

 private:
  void leave(std::uint32_t leaves, const Integer& rest, const Integer& value) {
    limits_.spend(8);
    if ((leaves & leave_nothing) != 0 && rest == 0 && value == 0 && wanted_) wanted_ = visit_({0});
    for (unsigned pieces = 1; pieces <= 3; ++pieces) {
      if ((leaves >> pieces & 1) != 0) split(rest, pieces, 1, value);
    }
  }

  // Returns whether any way was found. Past the preperiod, a whole period without one ends the
  // hunt.
  bool split(const Integer& rest, unsigned pieces, const Integer& least, const Integer& value) {
    if (pieces == 1) {
      if (!wanted_ || rest < least || g_(rest) != value) return false;
      left_.push_back(rest);
      wanted_ = visit_(left_);
      left_.pop_back();
      return true;
    }
    bool found = false;
    std::size_t misses = 0;
    for (Integer small = least; wanted_ && small * pieces <= rest; ++small) {
      limits_.spend(16);
      left_.push_back(small);
      const bool hit =
          split(rest - small, pieces - 1, rule_.unequal ? small + 1 : small, value ^ g_(small));
      left_.pop_back();
      found = found || hit;
      if (!g_.period) continue;
      misses = hit || small < g_.period->preperiod ? 0 : misses + 1;
      if (misses >= g_.period->period && (small + g_.period->period + 1) * pieces <= rest) break;
    }
    return found;
  }

  // With a saltus, each heap of the first period has at most one repeat of the right value.
  void find_in_endless(const grundy_take& take, const Integer& heap, const Integer& value) {
    const Period& period = *g_.period;
    for (std::size_t first = 0; wanted_ && first < period.preperiod + period.period; ++first) {
      Integer rest = first;
      if (first >= period.preperiod && value > g_.values[first]) {
        rest += (value - g_.values[first]) / period.saltus * period.period;
      }
      if (rest + take.first <= heap) leave(take.leaves, rest, value);
    }
  }

  const HeapRule& rule_;
  HeapSequence g_;
  Limits& limits_;
  Visitor visit_;
  std::vector<Integer> left_;
  bool wanted_ = true;
};

}  // namespace

Integer HeapSequence::operator()(const Integer& heap) const {
  if (heap < values.size()) return values[static_cast<std::size_t>(heap.small())];
  const Period& cycle = period.value();
  const Integer past = heap - cycle.preperiod;
  const std::uint32_t first =
      values[cycle.preperiod + static_cast<std::size_t>((past % cycle.period).small())];
  return cycle.saltus == 0 ? Integer(first) : past / cycle.period * cycle.saltus + first;
}

void heap_moves_to_value(const HeapRule& rule, HeapSequence g, const Integer& heap,
                         const Integer& value, Limits& limits,
                         FunctionRef<bool(const std::vector<Integer>&)> visit) {
  MoveFinder(rule, g, limits, visit).find(heap, value);
}

}  // namespace grundy::engine
