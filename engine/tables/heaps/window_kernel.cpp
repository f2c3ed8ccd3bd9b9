// A range of amounts is a window that slides along the values, so it costs one step a heap however
// wide it is: the kernel counts how often each value is inside some window.
#include <algorithm>
#include <bit>
#include <vector>

#include "tables/heaps/heap_kernel.hpp"

namespace grundy::engine {
namespace {

// A multiset of values that finds the least absent one quickly.
class Counts {
 public:
  explicit Counts(Limits& limits) : counts_(limits), present_(limits), full_(limits) {}

  // Values up to `largest` may be added, or asked about.
  void allow(std::size_t largest) {
    if (largest + 64 < counts_.size()) return;
    counts_.resize(largest + largest / 4 + 128);
    present_.resize(counts_.size() / 64 + 2);
    full_.resize(present_.size() / 64 + 2);
  }

  void add(std::uint32_t value) {
    if (counts_[value]++ != 0) return;
    present_[value / 64] |= bit(value);
    if (~present_[value / 64] == 0) full_[value / 4096] |= bit(value / 64);
  }

  void remove(std::uint32_t value) {
    if (--counts_[value] != 0) return;
    present_[value / 64] &= ~bit(value);
    full_[value / 4096] &= ~bit(value / 64);
    first_open_ = std::min<std::size_t>(first_open_, value / 4096);
  }

  std::uint32_t first_absent(std::uint32_t from) {
    std::size_t word = from / 64;
    std::uint64_t taken = present_[word] | (bit(from) - 1);
    if (~taken == 0) {
      while (~full_[first_open_] == 0) ++first_open_;
      std::size_t group = std::max((word + 1) / 64, first_open_);
      std::uint64_t full = full_[group] | (group == (word + 1) / 64 ? bit(word + 1) - 1 : 0);
      while (~full == 0) full = full_[++group];
      word = 64 * group + std::countr_one(full);
      taken = present_[word];
    }
    return static_cast<std::uint32_t>(64 * word + std::countr_one(taken));
  }

 private:
  static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index % 64; }

  Array<std::uint64_t> counts_;
  Array<std::uint64_t> present_;
  Array<std::uint64_t> full_;   // A bit for each word of `present_`.
  std::size_t first_open_ = 0;  // The words of `full_` before it are all ones.
};

class WindowKernel final : public HeapKernel {
 public:
  explicit WindowKernel(const HeapJob& job) : job_(job), counts_(job.limits), stamps_(job.limits) {
    constexpr std::uint64_t narrowest_window = 8;
    for (const grundy_take& take : job.rule.takes) {
      if ((take.leaves & leave_nothing) != 0) take_all_.push_back(take);
      if ((take.leaves & leave_one) == 0) continue;
      if (take.last - take.first >= narrowest_window) {
        windows_.push_back({take.first, take.last});
      } else {
        for (std::uint64_t amount = take.first; amount <= take.last; ++amount)
          singles_.push_back(amount);
      }
    }
    std::ranges::sort(singles_);
    for (const grundy_take& take : take_all_)
      largest_take_all_ = std::max(largest_take_all_, take.last);
  }

  void extend(std::size_t count) override {
    HeapValues& values = job_.values;
    for (std::size_t heap = values.size(); heap < count; ++heap) {
      counts_.allow(values.max() + std::size_t{1});
      if (stamps_.size() < values.max() + std::size_t{2})
        stamps_.resize(values.max() + std::size_t{2});
      for (Window& window : windows_) slide(window, heap);
      for (const std::uint64_t amount : singles_) {
        if (amount >= heap) break;
        stamps_[values[heap - amount]] = heap + 1;
      }
      if (can_take_all(heap)) stamps_[0] = heap + 1;
      std::uint32_t value = counts_.first_absent(0);
      while (stamps_[value] == heap + 1) value = counts_.first_absent(value + 1);
      if (value == UINT32_MAX)
        throw LimitReached("this table is past the fixed limit of 2^32 for a value");
      values.push_back(value);
      job_.limits.spend(windows_.size() + singles_.size() + 4);
    }
  }

 private:
  struct Window {
    std::uint64_t least_amount;
    std::uint64_t most_amount;
    std::size_t begin = 1;  // The heaps inside.
    std::size_t end = 1;
  };

  void slide(Window& window, std::size_t heap) {
    if (heap <= window.least_amount) return;
    const std::size_t begin = heap > window.most_amount ? heap - window.most_amount : 1;
    if (begin > window.end && window.begin == window.end) window.begin = window.end = begin;
    for (; window.end <= heap - window.least_amount; ++window.end)
      counts_.add(job_.values[window.end]);
    for (; window.begin < begin; ++window.begin) counts_.remove(job_.values[window.begin]);
  }

  [[nodiscard]] bool can_take_all(std::size_t heap) const {
    return heap <= largest_take_all_ &&
           std::ranges::any_of(take_all_, [&](const grundy_take& take) {
             return heap >= take.first && heap <= take.last;
           });
  }

  HeapJob job_;
  std::vector<Window> windows_;
  std::vector<std::uint64_t> singles_;
  std::vector<grundy_take> take_all_;
  std::uint64_t largest_take_all_ = 0;
  Counts counts_;
  Array<std::size_t> stamps_;
};

}  // namespace

std::unique_ptr<HeapKernel> make_window_kernel(const HeapJob& job) {
  return std::make_unique<WindowKernel>(job);
}

}  // namespace grundy::engine
