#include "search/memo.hpp"

namespace grundy::engine {

Memo::Memo(Limits& limits) : limits_(limits), tables_(2) {
  tables_[1] = std::make_unique<MemoTable>(1, limits);
  short_ = tables_[1].get();
}

void Memo::merge(Key key, Entry news) {
  while (true) {
    MemoTable* const table = table_for(key);
    if (table != nullptr && table->merge(key.data(), news)) [[likely]]
      return;
    gate.alone([&] { make_room(key.size()); });
  }
}

void Memo::make_room(std::size_t width) {
  if (width >= tables_.size()) tables_.resize(width + 1);
  if (!tables_[width]) tables_[width] = std::make_unique<MemoTable>(width, limits_);
  MemoTable& table = *tables_[width];
  if (!table.full()) return;
  // Some memory is left for stacks, and for tables of other lengths.
  const std::size_t afterwards = limits_.memory_used() + table.bytes();
  if (2 * table.bytes() < limits_.memory_left() &&
      afterwards < limits_.memory() - limits_.memory() / 8) {
    bytes_ += table.bytes();
    table.grow();
    return;
  }
  forgotten_ += table.size();
  table.forget();
  forgotten_ -= table.size();
}

std::size_t Memo::size() const {
  std::size_t total = 0;
  for (const auto& table : tables_) total += table ? table->size() : 0;
  return total;
}

void Memo::for_each(FunctionRef<void(std::span<std::uint32_t>)> visit) {
  for (const auto& table : tables_) {
    if (table) table->for_each(visit);
  }
}

}  // namespace grundy::engine
