#include "search/memo.hpp"

#include <utility>

namespace grundy::engine {
namespace {

constexpr unsigned first_bits = 8;
constexpr std::size_t slots_between_discards = std::size_t{1} << 17;

}  // namespace

MemoTable::MemoTable(std::size_t width, Limits& limits)
    : width_(width), limits_(&limits), pages_(limits) {
  rebuild(first_bits);
}

void MemoTable::set(const Word* key, std::uint32_t entry) {
  std::uint32_t* slot = width_ == 1 ? reader<1>().probe(key) : reader().probe(key);
  if (*slot == 0) {
    if (size_ >= (mask_ + 1) / 4 * 3) {
      rebuild(64 - shift_ + 1);
      slot = reader().probe(key);
    }
    std::memcpy(slot + 1, key, width_ * sizeof(Word));
    ++size_;
  }
  *slot = entry;
}

// Slots keep their order, so the old pages are given back as fast as the new ones fill.
void MemoTable::rebuild(unsigned bits) {
  const std::size_t slot_bytes = (1 + 2 * width_) * sizeof(std::uint32_t);
  Pages old(*limits_);
  old.grow_to(slot_bytes << bits);
  std::swap(old, pages_);
  const std::size_t old_count = slots_ != nullptr ? mask_ + 1 : 0;
  slots_ = pages_.as<std::uint32_t>();
  mask_ = (std::size_t{1} << bits) - 1;
  shift_ = 64 - bits;
  std::vector<Word> key(width_);
  for (std::size_t i = 0; i < old_count; ++i) {
    const std::uint32_t* slot = old.as<std::uint32_t>() + i * (1 + 2 * width_);
    if (i % slots_between_discards == 0) old.discard_front(i * slot_bytes);
    if (*slot == 0) continue;
    std::memcpy(key.data(), slot + 1, width_ * sizeof(Word));
    std::memcpy(reader().probe(key.data()), slot, slot_bytes);
  }
}

void Memo::set(Key key, std::uint32_t entry) {
  MemoTable* table = &short_;
  if (key.size() != 1) {
    if (key.size() >= long_.size()) long_.resize(key.size() + 1);
    if (!long_[key.size()]) long_[key.size()] = std::make_unique<MemoTable>(key.size(), limits_);
    table = long_[key.size()].get();
  }
  const std::size_t before = table->size();
  table->set(key.data(), entry);
  size_ += table->size() - before;
}

}  // namespace grundy::engine
