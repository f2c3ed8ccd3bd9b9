// Uses the sparse-space method wherever the values so far suit it, and otherwise the dense method:
// mark the first splits, then hunt for each missing value among the rest with vector compares.
#include <optional>

#include "core/log.hpp"
#include "tables/heaps/heap_kernel.hpp"
#include "tables/heaps/sparse_kernel.hpp"

namespace grundy::engine {
namespace {

class OctalKernel final : public HeapKernel {
 public:
  explicit OctalKernel(const HeapJob& job) : job_(job), code_(job.rule) {}

  void extend(std::size_t count) override {
    HeapValues& values = job_.values;
    while (values.size() < count && values.is_narrow()) {
      if (values.size() >= next_choice_) choose_method();
      if (sparse_ && sparse_->extend_block()) continue;
      values.push_back(
          with_unit(job_.simd, [&]<class Unit>(Unit /*unit*/) { return dense_value<Unit>(); }));
      job_.limits.spend(64 + values.size() / 32);
      if (sparse_ && !sparse_->accept_last()) next_choice_ = 0;
    }
    if (values.size() < count) {
      if (!wide_) wide_ = make_general_kernel(job_);
      wide_->extend(count);
    }
  }

 private:
  void choose_method() {
    const std::size_t size = job_.values.size();
    const auto space = size < first_choice ? std::nullopt : find_sparse_space(code_, job_.values);
    sparse_.reset();
    if (space) sparse_ = make_sparse_kernel(job_, code_, *space);
    if (space) log("at heap {}: mask {:#b}, {} rare heaps", size, space->mask, space->rare.size());
    next_choice_ = std::max(first_choice, size + (space ? size : size / 8));
  }

  template <class Unit>
  std::uint32_t dense_value() {
    const std::size_t heap = job_.values.size();
    const std::uint16_t* const values = job_.values.narrow(heap + 1);
    const std::size_t bound = std::bit_ceil(job_.values.max() + std::size_t{1});
    marks_.assign(bound + 1, 0);
    std::uint8_t* const marks = marks_.data();
    for (const std::size_t amount : code_.takes_all) marks[0] |= amount == heap ? 1 : 0;
    for (const std::size_t amount : code_.shortens) {
      if (amount < heap) marks[values[heap - amount]] = 1;
    }
    const std::size_t marked = 64 + marks_per_value * bound / code_.splits.size() / 64 * 64;
    for (const std::size_t amount : code_.splits) {
      if (amount >= heap) break;
      const std::size_t rest = heap - amount;
      const std::size_t last = std::min(marked, code_.largest_small(rest));
#pragma GCC unroll 4
      for (std::size_t small = 1; small <= last; ++small)
        marks[values[small] ^ values[rest - small]] = 1;
    }
    const auto hunt = [&](std::size_t value) {
      return std::ranges::any_of(code_.splits, [&](std::size_t amount) {
        return amount < heap &&
               find_split<Unit>(values, heap - amount, marked, code_.largest_small(heap - amount),
                                static_cast<std::uint16_t>(value)) != 0;
      });
    };
    for (std::size_t value = 0;; ++value) {
      value = static_cast<std::size_t>(
          static_cast<std::uint8_t*>(std::memchr(marks + value, 0, bound + 1 - value)) - marks);
      if (value == bound || !hunt(value)) return static_cast<std::uint32_t>(value);
    }
  }

  static constexpr std::size_t first_choice = 4096;
  static constexpr std::size_t marks_per_value = 12;

  HeapJob job_;
  OctalCode code_;
  std::vector<std::uint8_t> marks_;
  std::size_t next_choice_ = 0;
  std::unique_ptr<SparseKernel> sparse_;
  std::unique_ptr<HeapKernel> wide_;
};

}  // namespace

std::unique_ptr<HeapKernel> make_octal_kernel(const HeapJob& job) {
  return std::make_unique<OctalKernel>(job);
}

}  // namespace grundy::engine
