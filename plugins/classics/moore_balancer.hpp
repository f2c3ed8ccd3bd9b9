#pragma once

#include <algorithm>
#include <grundy/plugin.hpp>
#include <vector>

namespace classics {

inline long longest(const std::vector<grundy::Integer>& heaps) {
  long bits = 0;
  for (const grundy::Integer& heap : heaps) bits = std::max(bits, heap.bit_length());
  return bits;
}

// Lists the winning moves of Moore's Nim by choosing the new heaps' bits, top column first. A heap
// that has lost a bit is free: its lower bits can be anything. By Moore's proof, balanced columns
// can always be continued, so no choice that fits its own column is a dead end.
class MooreBalancer {
 public:
  MooreBalancer(const std::vector<grundy::Integer>& heaps, long most)
      : heaps_(heaps), most_(most), bits_(longest(heaps)), freed_at_(heaps.size(), never) {}

  void for_each(const auto& visit) {
    const std::size_t total = static_cast<std::size_t>(bits_) * heaps_.size();
    while (true) {
      while (steps_.size() < total) {
        if (!try_choice(true)) try_choice(false);
      }
      if (total != 0 && steps_.back().freed != 0) visit(result());
      // Back to the last one that could have been a zero.
      bool turned = false;
      while (!turned && !steps_.empty()) turned = undo() && try_choice(false);
      if (!turned) return;
    }
  }

 private:
  static constexpr std::size_t never = SIZE_MAX;

  // The state after one heap's bit in one column is chosen.
  struct Step {
    bool bit = false;
    long freed = 0;
    long ones = 0;        // So far in this column.
    long fixed_left = 0;  // Ones still to come in heaps that are not free.
    long free_left = 0;
  };

  [[nodiscard]] bool old_bit(std::size_t step) const {
    return heaps_[step % heaps_.size()].bit(bits_ - 1 - static_cast<long>(step / heaps_.size()));
  }

  bool try_choice(bool bit) {
    const std::size_t at = steps_.size();
    const std::size_t heap = at % heaps_.size();
    Step step = steps_.empty() ? Step{} : steps_.back();
    if (heap == 0) {
      grundy::stop_if_asked();
      step = {.freed = step.freed, .free_left = step.freed};
      for (std::size_t i = 0; i < heaps_.size(); ++i)
        step.fixed_left += freed_at_[i] == never && old_bit(at + i) ? 1 : 0;
    }
    const bool is_free = freed_at_[heap] != never;
    const bool was_set = !is_free && old_bit(at);
    if (bit && !is_free && !was_set) return false;
    step.bit = bit;
    step.ones += bit ? 1 : 0;
    step.free_left -= is_free ? 1 : 0;
    step.fixed_left -= was_set ? 1 : 0;
    step.freed += was_set && !bit ? 1 : 0;
    const long least = step.ones + std::max(0L, step.fixed_left - (most_ - step.freed));
    const long greatest = step.ones + step.fixed_left + step.free_left;
    if (step.freed > most_ || greatest - greatest % (most_ + 1) < least) return false;
    if (was_set && !bit) freed_at_[heap] = at;
    steps_.push_back(step);
    return true;
  }

  // Takes back the last choice, and returns it.
  bool undo() {
    const bool bit = steps_.back().bit;
    steps_.pop_back();
    std::size_t& freed_at = freed_at_[steps_.size() % heaps_.size()];
    if (freed_at == steps_.size()) freed_at = never;
    return bit;
  }

  // By halves, since adding a bit at a time would take quadratic time.
  [[nodiscard]] grundy::Integer gather(std::size_t heap, std::size_t column,
                                       std::size_t count) const {
    if (count == 1) return steps_[column * heaps_.size() + heap].bit ? 1 : 0;
    const std::size_t high = count / 2;
    return gather(heap, column, high) << (count - high) | gather(heap, column + high, count - high);
  }

  [[nodiscard]] std::vector<grundy::Integer> result() const {
    std::vector<grundy::Integer> heaps = heaps_;
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      if (freed_at_[i] != never) heaps[i] = gather(i, 0, static_cast<std::size_t>(bits_));
    }
    return heaps;
  }

  const std::vector<grundy::Integer>& heaps_;
  long most_;
  long bits_;
  std::vector<std::size_t> freed_at_;
  std::vector<Step> steps_;
};

}  // namespace classics
