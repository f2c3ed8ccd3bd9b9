#include "tables/heaps/heap_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/log.hpp"
#include "core/text.hpp"

namespace grundy::engine {
namespace {

constexpr std::size_t first_step = 64;
constexpr double seconds_a_step = 1;

// Equal takes give equal values, whichever plugin or name they come from.
std::string rules_text(const Game& game, const HeapRule& rule) {
  if (rule.next_amount) return game.fingerprint();
  std::string text = rule.unequal ? "unequal takes" : "takes";
  for (const grundy_take& take : rule.takes) {
    text += fmt::format(" {},{},{},{}", take.first, take.last, take.stride, take.leaves);
  }
  return text;
}

std::size_t count_for(const Integer& heap) {
  return heap.is_small() ? static_cast<std::size_t>(heap.small()) + 1 : SIZE_MAX;
}

}  // namespace

HeapTable::HeapTable(const Game& game, Limits& limits, Store* store)
    : game_(game),
      limits_(limits),
      rule_(game.heap_rule().value()),
      values_(limits),
      step_(first_step) {
  if (store == nullptr) return;
  stored_.emplace(*store, rules_text(game, rule_), limits);
  stored_->load([&](std::span<const std::uint32_t> run) {
    for (const std::uint32_t value : run) values_.push_back(value);
  });
}

void HeapTable::save() {
  if (!stored_) return;
  values_.visit([&](auto values) { stored_->save(std::as_bytes(values), sizeof values[0]); });
}

bool HeapTable::may_be_sparse() const {
  constexpr std::uint64_t large_amount = 100'000;
  return rule_.most_pieces() == 1 && rule_.finite() && rule_.largest_take() >= large_amount;
}

double HeapTable::cost(const Arguments& position) const {
  const Integer& heap = position.numbers.front();
  return sequence().covers(heap) ? 0 : static_cast<double>(count_for(heap) - values_.size());
}

std::optional<Integer> HeapTable::quick_value(const Arguments& position) {
  const Integer& heap = position.numbers.front();
  const std::size_t quick_count = rule_.most_pieces() == 1   ? 1 << 14
                                  : rule_.most_pieces() == 2 ? 1 << 11
                                                             : 1 << 9;
  if (count_for(heap) <= quick_count || can_prove_period(rule_))
    grow(std::min(count_for(heap), quick_count));
  return sequence().covers(heap) ? std::optional(sequence()(heap)) : std::nullopt;
}

std::optional<Integer> HeapTable::value(const Arguments& position) {
  const Integer& heap = position.numbers.front();
  if (!sequence().covers(heap)) {
    refuse_hopeless(heap + 1);
    grow(count_for(heap));
  }
  return sequence()(heap);
}

void HeapTable::refuse_hopeless(const Integer& count) const {
  const Integer least = can_prove_period(rule_) && rule_.finite()
                            ? std::min<Integer>(count, rule_.largest_take())
                        : can_prove_period(rule_) ? 0
                                                  : count;
  if (period_ || least <= values_.size()) return;
  limits_.require_memory(
      2 * static_cast<double>(count_for(least - 1) - values_.size()),
      fmt::format("with no period to use, a table of {}", shortened(game_.info().label)));
}

bool HeapTable::options_with_value(const Arguments& position, const Integer& value,
                                   OptionVisitor visit) {
  // A small heap's moves are left to the plugin, so that they are written as it writes them.
  constexpr long largest_listed = 4096;
  const Integer& heap = position.numbers.front();
  if (heap <= largest_listed || (may_be_sparse() && !sequence().covers(heap))) return false;
  this->value(position);
  heap_moves_to_value(rule_, sequence(), heap, value, limits_,
                      [&](const std::vector<Integer>& heaps) {
                        Option option;
                        for (const Integer& left : heaps) option.push_back({&game_, {{left}}});
                        return visit(option);
                      });
  return true;
}

bool HeapTable::stream(std::uint64_t last, ValueSink sink) {
  // Values that rise with the heap would not fit a run.
  if (!rule_.finite() && last >= UINT32_MAX && can_prove_period(rule_)) return false;
  refuse_hopeless(Integer(last) + 1);
  limits_.require_time(static_cast<double>(last) * 1e-9, "this table");
  std::size_t sent = 0;
  const auto send = [&](std::size_t end, const auto& value_of) {
    std::array<std::uint32_t, 4096> run;
    while (sent < end) {
      const std::size_t size = std::min(run.size(), end - sent);
      for (std::size_t i = 0; i < size; ++i) run[i] = value_of(sent + i);
      sent += size;
      sink({run.data(), size});
      limits_.spend(size);
    }
  };
  const auto send_held = [&] {
    send(std::min(values_.size(), last + 1), [&](std::size_t heap) { return values_[heap]; });
  };
  grow(last + 1, send_held);
  send_held();
  const Activity activity(
      limits_, [&] { return fmt::format("{} of {} heaps, from the period", sent, last + 1); });
  send(last + 1, [&](std::size_t heap) {
    const std::size_t past = heap - period_->preperiod;
    return static_cast<std::uint32_t>(values_[period_->preperiod + past % period_->period] +
                                      past / period_->period *
                                          static_cast<std::size_t>(period_->saltus));
  });
  return true;
}

std::string HeapTable::progress(std::size_t goal) const {
  std::string text = fmt::format("{} heaps, {:.3g}/s, largest value {}", values_.size(),
                                 heaps_a_second_, values_.max());
  if (goal >= SIZE_MAX / 4 || heaps_a_second_ == 0 || goal < values_.size())
    return text + ", no period yet";
  return text +
         fmt::format(", {} left at this rate",
                     duration_text(static_cast<double>(goal - values_.size()) / heaps_a_second_));
}

void HeapTable::try_proof() {
  const std::size_t size = values_.size();
  if (period_) return;
  next_proof_ = SIZE_MAX;
  if (!can_prove_period(rule_)) return;
  next_proof_ = std::max(first_step, size + size / 4);
  const ProofAttempt attempt = prove_period(rule_, values_, limits_);
  // Never much sooner, so that all the attempts together take linear time.
  if (attempt.values_needed)
    next_proof_ = std::clamp(*attempt.values_needed, size + size / 64 + 1, next_proof_);
  period_ = attempt.proved;
  if (period_)
    log("{}: period {} from heap {}, on {} values", game_.info().label, period_->period,
        period_->preperiod, size);
}

// Steps are kept to about a second, so that checkpoints and output come on time.
void HeapTable::extend(std::size_t count) {
  const std::size_t before = values_.size();
  const double start = limits_.elapsed();
  auto kernel =
      kernel_ ? std::move(kernel_) : make_heap_kernel({rule_, values_, limits_, best_simd()});
  kernel->extend(std::min(count, before + step_));
  kernel_ = std::move(kernel);
  const auto done = static_cast<double>(values_.size() - before);
  heaps_a_second_ = done / std::max(limits_.elapsed() - start, 1e-6);
  if (before + step_ <= count) {
    constexpr double longest_step = 1 << 21;
    step_ = static_cast<std::size_t>(std::clamp(heaps_a_second_ * seconds_a_step, done / 2 + 1,
                                                std::min(4 * done, longest_step)));
  }
}

void HeapTable::grow(std::size_t count, FunctionRef<void()> after_each_step) {
  if (period_ || values_.size() >= count) return;
  const Activity activity(limits_, [&] { return progress(count); });
  if (values_.size() >= next_proof_) try_proof();
  while (!period_ && values_.size() < count) {
    extend(std::min(count, next_proof_));
    if (stored_ && stored_->checkpoint_due()) save();
    if (values_.size() >= next_proof_) try_proof();
    after_each_step();
    limits_.poll();
  }
}

}  // namespace grundy::engine
