#include "search/value_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/text.hpp"

namespace grundy::engine {
namespace {

// Memo entries. A value v is stored as v + solved.
constexpr std::uint32_t abandoned = 1;
constexpr std::uint32_t on_path = 2;
constexpr std::uint32_t solved = 3;

// Each option of a position is searched in turn, so one this wide could never finish.
constexpr std::size_t max_option_words = std::size_t{1} << 25;

// Past the second-level cache, it pays to start all of a position's probes before reading any.
constexpr std::size_t positions_worth_prefetching = 1 << 17;

}  // namespace

ValueSearch::ValueSearch(Graph& graph, Limits& limits, Goal goal)
    : graph_(graph),
      limits_(limits),
      goal_(goal),
      memo_(limits),
      options_(limits),
      stack_(limits),
      frames_(limits) {}

std::optional<std::uint32_t> ValueSearch::value(Key key, std::uint64_t budget) {
  if (const std::uint32_t entry = memo_.find(key); entry >= solved) return entry - solved;
  const Activity activity(limits_, [this] {
    return fmt::format("searching: {} positions, {}", memo_.size(),
                       bytes_text(static_cast<double>(limits_.memory_used())));
  });
  budget_ = budget;
  try {
    const auto found = run(key);
    abandon();
    return found;
  } catch (...) {
    abandon();
    throw;
  }
}

std::optional<std::uint32_t> ValueSearch::run(Key root) {
  if (!enter(root)) return {};
  while (!frames_.empty()) {
    if (frames_.back().next == stack_.size()) {
      leave();
      continue;
    }
    const Word* at = &stack_[frames_.back().next];
    const Key key = next_record(at).key;
    const std::uint32_t entry = key.empty() ? solved : memo_.find(key);
    if (entry == on_path) report_cycle(key);
    if (entry >= solved) {
      settle_next(entry - solved);
      continue;
    }
    entering_.assign(key.begin(), key.end());
    if (!enter(entering_)) return {};
  }
  return result_;
}

// Solves the position, or pushes a frame for it. False if the budget has run out.
bool ValueSearch::enter(Key key) {
  options_.clear();
  options_.set_ceiling(std::min<std::uint64_t>(budget_, max_option_words));
  graph_.write_options(key, options_);
  const std::size_t words = options_.records().size();
  if (options_.stopped() && budget_ > max_option_words) {
    throw LimitReached(graph_.show(key) +
                       " has more than 2^24 options, the fixed limit for one position in search");
  }
  if (options_.stopped() || words >= budget_) return false;
  budget_ -= words + 1;
  limits_.spend(words + 16);

  scan_options();
  if (goal_ == Goal::outcome && mex_.least_missing() != 0) {
    finish(key, 1);
  } else if (waiting_.empty()) {
    finish(key, mex_.least_missing());
  } else {
    push_frame(key);
  }
  return true;
}

// Adds the values of solved options to the mex, and lists the others.
void ValueSearch::scan_options() {
  const Word* const begin = options_.records().data();
  const Word* const end = options_.at;
  if (memo_.size() > positions_worth_prefetching) {
    for (const Word* at = begin; at != end;) memo_.prefetch(next_record(at).key);
  }
  mex_.start(options_.records().size());
  waiting_.clear();
  for (const Word* at = begin; (at = scan_solved_words(at, end)) != end;) {
    const Word* const option = at;
    std::uint32_t value = 0;
    bool known = true;
    for (bool more = true; more;) {
      const Record record = next_record(at);
      const std::uint32_t entry = record.key.empty() ? solved : memo_.find(record.key);
      known = known && entry >= solved;
      value ^= entry - solved;
      more = record.more && at != end;
    }
    if (known) {
      mex_.add(value);
    } else {
      waiting_.emplace_back(option, at);
    }
  }
}

// Most options are one solved position of one word. Returns the first record that is not.
const Word* ValueSearch::scan_solved_words(const Word* at, const Word* end) {
  const MemoTable::Reader<1> memo = memo_.short_keys();
  const Mex::Marker mark = mex_.marker();
  for (; at != end && *at == 1; at += 2) {
    const std::uint32_t entry = *memo.probe(at + 1);
    if (entry < solved) break;
    mark(entry - solved);
  }
  return at;
}

void ValueSearch::push_frame(Key key) {
  // The mex cannot pass this, so no larger value need be kept.
  std::size_t top = 0;
  for (std::size_t gaps = 0; gaps <= waiting_.size(); ++top) gaps += mex_.has(top) ? 0 : 1;

  Frame frame{stack_.size(), 0, static_cast<std::uint32_t>(top / 64 + 1), 0};
  stack_.push_back(key.size());
  stack_.append(key);
  for (std::size_t word = 0; word < frame.seen_words; ++word) stack_.push_back(0);
  Word* seen = seen_of(frame);
  for (std::size_t value = 0; value < top; ++value) {
    seen[value / 64] |= static_cast<Word>(mex_.has(value)) << value % 64;
  }

  // Small keys tend to be near the end of play. Taking them first keeps the stack shallow.
  if (std::ranges::lexicographical_compare(waiting_.back(), waiting_.front())) {
    std::ranges::reverse(waiting_);
  }
  frame.next = stack_.size();
  for (const Records option : waiting_) stack_.append(option);
  frames_.push_back(frame);
  memo_.set(key, on_path);
}

void ValueSearch::settle_next(std::uint32_t value) {
  Frame& frame = frames_.back();
  const Word* at = &stack_[frame.next];
  const bool more = next_record(at).more;
  frame.next = static_cast<std::size_t>(at - stack_.data());
  frame.partial ^= value;
  if (more) return;
  const std::uint32_t option = std::exchange(frame.partial, 0);
  if (option / 64 < frame.seen_words) seen_of(frame)[option / 64] |= Word{1} << option % 64;
  if (goal_ == Goal::outcome && option == 0) frame.next = stack_.size();
}

void ValueSearch::leave() {
  const Frame frame = frames_.back();
  const Word* seen = seen_of(frame);
  std::uint32_t value = 0;
  for (; *seen == ~Word{0}; ++seen) value += 64;
  value += static_cast<std::uint32_t>(std::countr_one(*seen));
  frames_.pop_back();
  const Key key = key_of(frame);
  stack_.resize(frame.start);
  finish(key, goal_ == Goal::outcome ? std::min(value, 1U) : value);
}

void ValueSearch::finish(Key key, std::uint32_t value) {
  memo_.set(key, value + solved);
  result_ = value;
  if (!frames_.empty()) settle_next(value);
}

void ValueSearch::abandon() {
  for (const Frame& frame : frames_) {
    if (memo_.find(key_of(frame)) == on_path) memo_.set(key_of(frame), abandoned);
  }
  frames_.clear();
  stack_.clear();
}

Key ValueSearch::key_of(const Frame& frame) const {
  const Word* at = &stack_[frame.start];
  return next_record(at).key;
}

Word* ValueSearch::seen_of(const Frame& frame) const {
  return &stack_[frame.start + 1 + stack_[frame.start]];
}

void ValueSearch::report_cycle(Key repeated) const {
  constexpr std::size_t shown = 8;
  std::size_t first = frames_.size() - 1;
  while (!std::ranges::equal(key_of(frames_[first]), repeated)) --first;
  const std::size_t length = frames_.size() - first;
  std::string path;
  for (std::size_t i = 0; i < std::min(length, shown); ++i) {
    path += graph_.show(key_of(frames_[first + i])) + " -> ";
  }
  throw Cycle(fmt::format("play never ends: a cycle of {} repeats {}{}{}", counted(length, "move"),
                          path, length > shown ? "... -> " : "", graph_.show(repeated)));
}

}  // namespace grundy::engine
