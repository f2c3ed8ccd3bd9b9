// Works on bit sets of values. An endless take keeps the union of all that it has ever left, and
// the splits into three are each a heap and a remembered set of splits into two.
#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <vector>

#include "tables/heaps/heap_kernel.hpp"

namespace grundy::engine {
namespace {

using Bits = std::vector<std::uint64_t>;

void include_value(Bits& set, std::uint32_t value) {
  set[value / 64] |= std::uint64_t{1} << value % 64;
}

// The word whose bit i ^ shift is this word's bit i.
std::uint64_t xor_shuffled(std::uint64_t word, unsigned shift) {
  std::uint64_t low = UINT32_MAX;
  for (unsigned distance = 32; distance != 0; distance /= 2, low ^= low << distance) {
    if ((shift & distance) != 0) word = (word & low) << distance | (word >> distance & low);
  }
  return word;
}

class GeneralKernel final : public HeapKernel {
 public:
  explicit GeneralKernel(const HeapJob& job) : job_(job), reservation_(job.limits) {}

  void extend(std::size_t count) override {
    while (job_.values.size() < count) {
      words_ = std::bit_ceil(job_.values.max() / 64 + std::size_t{1});
      Bits options(words_ + 1);
      for (const grundy_take& take : job_.rule.takes) add_take(take, job_.values.size(), options);
      const auto gap = std::ranges::find_if(options, [](std::uint64_t word) { return ~word != 0; });
      job_.values.push_back(
          static_cast<std::uint32_t>(64 * (gap - options.begin()) + std::countr_one(*gap)));
      job_.limits.spend(words_ + 16);
    }
  }

 private:
  // What an endless take leaves from the remainders below `next` in one class mod its stride.
  struct Union {
    Bits values;
    std::size_t next;
  };

  void add_take(const grundy_take& take, std::size_t heap, Bits& options) {
    if (heap < take.first) return;
    if (take.last != GRUNDY_NO_END) {
      for (std::uint64_t amount = take.first; amount <= std::min(take.last, heap);
           amount += take.stride) {
        add_remainder(take.leaves, heap - amount, options);
      }
      return;
    }
    const std::size_t least = (heap - take.first) % take.stride;
    Union& all = unions_.try_emplace({&take, least}, Union{{}, least}).first->second;
    all.values.resize(words_);
    for (; all.next <= heap - take.first; all.next += take.stride)
      add_remainder(take.leaves, all.next, all.values);
    for (std::size_t i = 0; i < words_; ++i) options[i] |= all.values[i];
  }

  void add_remainder(std::uint32_t leaves, std::size_t rest, Bits& set) {
    job_.limits.spend(1);
    if ((leaves & leave_nothing) != 0 && rest == 0) include_value(set, 0);
    if ((leaves & leave_one) != 0 && rest != 0) include_value(set, job_.values[rest]);
    if ((leaves & leave_two) != 0) add_pairs(rest, set);
    if ((leaves & leave_three) != 0) add_triples(rest, set);
  }

  void add_pairs(std::size_t rest, Bits& set) {
    job_.values.visit([&](auto values) {
      for (std::size_t small = 1; 2 * small + (job_.rule.unequal ? 1 : 0) <= rest; ++small) {
        include_value(set, values[small] ^ values[rest - small]);
      }
    });
    job_.limits.spend(rest / 2);
  }

  // XOR with a value moves whole words by its high bits, and bits within words by its low six.
  void add_triples(std::size_t rest, Bits& set) {
    while (pairs_.size() < rest) {
      reservation_.add(sizeof(Bits) + 8 * words_);
      Bits pairs(words_);
      add_pairs(pairs_.size(), pairs);
      pairs_.push_back(std::move(pairs));
    }
    Bits by_low_bits(64 * words_);
    for (std::size_t small = 1; 3 * small <= rest; ++small) {
      const std::uint32_t value = job_.values[small];
      const Bits& pairs = pairs_[rest - small];
      for (std::size_t i = 0; i < pairs.size(); ++i)
        by_low_bits[value % 64 * words_ + (i ^ value / 64)] |= pairs[i];
    }
    for (std::size_t i = 0; i < by_low_bits.size(); ++i) {
      if (by_low_bits[i] != 0)
        set[i % words_] |= xor_shuffled(by_low_bits[i], static_cast<unsigned>(i / words_));
    }
    job_.limits.spend(rest * words_ / 3);
  }

  HeapJob job_;
  Reservation reservation_;
  std::size_t words_ = 1;  // A power of two, so that XOR stays inside a set.
  std::map<std::pair<const grundy_take*, std::size_t>, Union> unions_;
  std::vector<Bits> pairs_;
};

}  // namespace

std::unique_ptr<HeapKernel> make_general_kernel(const HeapJob& job) {
  return std::make_unique<GeneralKernel>(job);
}

}  // namespace grundy::engine
